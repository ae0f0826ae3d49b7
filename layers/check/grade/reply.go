package grade

// This file grades 11.1/reply, a program whose reply must repeat the id of the request.

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strconv"

	"example.com/protocols/layers/check"
)

var replyExercise = Exercise{
	Section: "11.1", ID: "reply",
	rules: []rule{
		{id: "reply.number", spec: responseSpec, run: replyNumber},
		{id: "reply.string", spec: responseSpec, run: replyString},
		{id: "reply.big", spec: responseSpec, run: replyBig},
	},
}

func replyNumber(ctx context.Context, a *attempt) error {
	return a.expectSameIDs(ctx, strconv.Itoa(2+rand.N(1000)), "0", strconv.Itoa(-1-rand.N(1000)))
}

func replyString(ctx context.Context, a *attempt) error {
	return a.expectSameIDs(ctx, strconv.Quote(randomWord()), `"7"`, `""`)
}

// replyBig sends an odd number above 2^53, which a float64 cannot hold.
func replyBig(ctx context.Context, a *attempt) error {
	id := strconv.FormatInt(1<<53+2*rand.Int64N(1000)+1, 10)
	return a.expectSameIDs(ctx, id, "-"+id)
}

// expectSameIDs sends a request with each id, given as JSON, and expects the same bytes back.
func (a *attempt) expectSameIDs(ctx context.Context, ids ...string) error {
	var requests, texts []string
	for _, id := range ids {
		text := randomWord()
		texts = append(texts, text)
		requests = append(requests, fmt.Sprintf(`{"jsonrpc":"2.0","id":%s,"method":"echo","params":{"text":%q}}`, id, text))
	}
	replies, err := a.runLines(ctx, requests)
	if err != nil {
		return err
	}
	for i, r := range replies {
		idErr := r.Expect(r.Get("id").Raw == ids[i], "id = "+ids[i])
		asFloat, _ := strconv.ParseFloat(ids[i], 64) // It is 0 for a string.
		if asFloat > 1<<52 && r.Get("id").Num == asFloat {
			idErr = check.WithCause(Rounded, idErr)
		}
		if err := check.First(idErr, r.Equal("jsonrpc", "2.0"), r.Equal("result", texts[i])); err != nil {
			return err
		}
	}
	return nil
}
