package exactjson

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

func TestSDKStillRoundsNumbers(t *testing.T) {
	var part a2a.Part
	if err := json.Unmarshal([]byte(`{"data":1234567890123456789}`), &part); err != nil {
		t.Fatal(err)
	}
	if _, ok := part.Data().(float64); !ok {
		t.Error("the SDK no longer decodes numbers as float64: delete this package")
	}
}

func TestEveryNumberKeepsItsValue(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	numbers := []string{"0", "-0.0", "1e400", "1e-400", "9007199254740993", "0.30000000000000004"}
	for range 2000 {
		whole := random.Int64() >> random.IntN(63)
		fraction := random.Int64() >> random.IntN(63)
		numbers = append(numbers, fmt.Sprint(-whole), fmt.Sprintf("%d.%de%d", whole, fraction, random.IntN(700)-350))
	}
	for _, number := range numbers {
		quoted, _ := Quote([]byte(`{"parts":[{"data":[` + number + `]}]}`))
		var message a2a.Message
		if err := json.Unmarshal(quoted, &message); err != nil {
			t.Fatal(err)
		}
		Restore(&message)
		encoded, _ := json.Marshal(message.Parts[0].Data().([]any)[0])
		want, _ := new(big.Rat).SetString(number)
		got, ok := new(big.Rat).SetString(string(encoded))
		if !ok || got.Cmp(want) != 0 {
			t.Errorf("%s became %s", number, encoded)
		}
	}
}

func FuzzUnquoteUndoesQuote(f *testing.F) {
	f.Add([]byte(`{"a\"12345678901234567891":[12345678901234567891,"\\",-1e999]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		quoted, _ := Quote(data)
		if json.Valid(data) && !json.Valid(quoted) {
			t.Errorf("not JSON: %s", quoted)
		}
		if !bytes.Equal(Unquote(quoted), data) {
			t.Errorf("got %s", Unquote(quoted))
		}
	})
}
