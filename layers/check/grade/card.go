package grade

// This file grades 11.2/card, an agent's card.

import (
	"context"
	"slices"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/probe"
	"example.com/protocols/layers/check/rules"
	"example.com/protocols/layers/wire"
)

var cardExercise = Exercise{
	Section: "11.2", ID: "card", Core: true, start: startAgent,
	rules: []rule{
		{id: "card.fields", spec: a2aSpec + "4.4.1", run: cardFields},
		{id: "card.url", spec: a2aSpec + "8.3", run: cardURL},
		{id: "card.skill", spec: a2aSpec + "4.4.1", run: cardSkill},
	},
}

func cardFields(ctx context.Context, a *attempt) error {
	// We name every missing field at once. The checker stops at the first.
	err := a.a2a.Card.Has(
		"name: string", "description: string", "version: string", "capabilities: object",
		"defaultInputModes.0: string", "defaultOutputModes.0: string",
		"supportedInterfaces.0: object", "skills.0: object",
	)
	if err != nil {
		return err
	}
	card := a.a2a.Card
	err = check.First(
		expectText(card, "name"), expectText(card, "description"), expectText(card, "version"),
		expectText(card, "skills.#.name"), expectText(card, "skills.#.description"),
		expectWholeMode(card, "defaultInputModes"), expectWholeMode(card, "defaultOutputModes"),
	)
	if err != nil {
		return err
	}
	return a.inspectCard(ctx, "a2a.card-fields")
}

// expectWholeMode notices "text/plain" in place of ["text/plain"], which Python splits into letters.
func expectWholeMode(card probe.Reply, path string) error {
	return check.WithCause(Letters, card.Expect(len(card.Get(path+".0").Str) != 1, path+` = ["text/plain"]`))
}

func cardURL(ctx context.Context, a *attempt) error {
	card := a.a2a.Card
	chosen := probe.Reply{Sent: card.Sent, Body: card.Get(`supportedInterfaces.#(protocolBinding=="JSONRPC")`).Raw}
	if chosen.Body == "" {
		chosen.Body = card.Get("supportedInterfaces.0").Raw
	}
	err := check.First(
		check.WithCause(BindingName, chosen.Equal("protocolBinding", "JSONRPC")),
		chosen.Expect(a.a2a.Version == "1.0", `protocolVersion = "1.0"`),
	)
	if err != nil {
		return err
	}
	return a.inspectCard(ctx, "a2a.card-url", "a2a.card-version")
}

func cardSkill(_ context.Context, a *attempt) error {
	card := a.a2a.Card
	return card.Expect(card.Get(`skills.#(id=="greet")`).Exists(), `skills[].id = "greet"`)
}

// inspectCard runs "protocols check" on the agent, and expects the named checks to pass.
func (a *attempt) inspectCard(ctx context.Context, ids ...string) error {
	report, err := rules.Inspect(ctx, a.url+probe.CardPath, &rules.Options{Probe: a.Probe, Protocol: wire.A2A})
	if err != nil {
		return err
	}
	for _, result := range report.Results {
		counts := slices.Contains(ids, result.ID) || report.Protocol == ""
		if counts && result.Verdict != check.Pass {
			return &check.Problem{Evidence: result.Evidence}
		}
	}
	return nil
}
