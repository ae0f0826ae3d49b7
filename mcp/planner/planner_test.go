package planner_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"example.com/protocols/mcp/calculator"
	"example.com/protocols/mcp/number"
	"example.com/protocols/mcp/planner"
)

func open(t testing.TB, server *mcp.Server) *mcp.ClientSession {
	session := connect(server)
	t.Cleanup(func() { session.Close() })
	return session
}

func answer(session planner.Caller, question string) (planner.Value, error) {
	plan, err := planner.Parse(question)
	if err != nil {
		return planner.Value{}, err
	}
	return plan.Run(context.Background(), session, nil)
}

func TestAnswers(t *testing.T) {
	session := open(t, calculator.New())
	for want, questions := range map[string][]string{
		"579": {
			"帮我计算 123 + 456", "What is 123 plus 456?", "123+456=", "123加456等于多少？", "请问，123 加上 456 是多少呢",
			"add 123 and 456", "Please add 456 to 123.", "what's the sum of 100, 23 and 456?", "一百二十三加四百五十六",
			"\ufeff123\u00a0+\t456\r\n", `"123 + 456"`, "What is 123 + 456 equal to?", "123 和 456 的和是多少", "579",
		},
		"1158": {
			"（１２３＋４５６）×２", "[123 + 456] x 2", "2(123 + 456)", "123 加 456，再乘以 2", "123 plus 456, and then times 2",
			"add 123 and 456 then multiply by 2", "multiply 123 + 456 by 2", "(add 123 and 456) * 2", "123 加 456，然后再乘 2",
		},
		"3":    {"12 除以 4", "12 divided by 4", "Divide 12 by 4", "12÷4", "subtract 7 from 10", "10 − 3 − 4", "24/4/2", "1 + 1 * 2", "十二除以四等于几", "3x1"},
		"9":    {"-3 * -(2 + 1)", "negative three times minus 3", "负3乘以负3", "6 - -3", "3与3的积", "twenty-one minus twelve", "twenty one - 12"},
		"1001": {"1,000 + 1", "１，０００＋１", "1，000+1", "1e3+1", "one thousand plus one", "一千零一 + 零"},
		"1":    {"1/3*3", ".5 + .5", "1e-3 * 1,000.0"},
		"20": {
			"Add 2 and 3. Then multiply the result by 4.", "What is 2 + 3? And then times 4", "先算2加3，再乘4", "2加上3的结果再乘以4", "add 12 + 8",
			"I'd like to know 4 ✖️ 5 for me pls", "算一算 {2+3}×4 一共是多少～", "-4 x -5", "10 ÷ (1/2)", "2024 - 12 - 1992", "total of 2, 8, and 10", "15+5=___",
		},
		"410":              {"multiply two hundred and five by 2", "product of two hundred and five and 2", "four hundred and ten"},
		"30000000":         {"3千万 + 0", "300 hundred thousand + 0", "三千万"},
		"0.3":              {"0.1 + 0.2"},
		"1530000":          {"1.5 million + 3万", "一百五十三万"},
		"9007199254740993": {"9007199254740992+1"},
		"0.333333333333333 (rounded; exactly 1/3)": {"1/3"},
	} {
		for _, question := range questions {
			if got, err := answer(session, question); err != nil || got.Text != want {
				t.Errorf("%q = %q, %v; want %s", question, got.Text, err, want)
			}
		}
	}
}

func TestNamesThePartNotUnderstood(t *testing.T) {
	for question, part := range map[string]string{
		"3,5 + 1": "3,5", "1.000,5 + 1": "1.000,5", "1,00 + 1": "1,00", "0,500 + 1": "0,500", "1.2.3 + 1": "1.2.3",
		"1 000 + 1": "000", "1 500 + 1": "500", "007 + 1": "007", "0x10 + 1": "0x10", "10:30 + 5": ":", "1'500 + 1": "'",
		"sqrt(16) + 1": "sqrt", "square root of 16": "square root", "2^10": "^", "2**10": "**", "7 // 2": "//",
		"2² + 1": "²", "1½ + 1": "½", "5! + 1": "!", "3 + 5!": "!", "10 % 3": "%", "200 + 10%": "%", "$5 + 3": "$", "5k + 1": "k",
		"2x + 3": "x", "2 * pi": "pi", "1 + 0.333...": "..", "1 + 1 = 3": "=", "1 + 2 and 3 + 4": "and", "1+2, 3+4": ",",
		"1+2\n-3+4": "\n", "6/2(1+2)": "(", "(1 + 2": "(", "1 + 2)": ")", "multiply 2 by 3 + 4": "+", "1 + 2 then": "then",
		"half of 10 + 2": "half", "not 1 + 2": "not", "1 + 2 squared": "squared", "one-third + 1": "one-third", "1 1/2 + 1": "1",
		"4 除 12": "除", "一百二加一": "一百二", "三点五加一": "点", "3加十几": "几", "2的3次方": "次方", "3万5加1": "5",
		"2024-12-25 + 30": "2024-12-25", "12/25/2024": "12/25/2024", "２０２７/1/２": "２０２７/1/２", "Thanks.5 + 1": ".5", "2x - 4": "x",
		"sum of 1 to 100": "to", "sum 1 to 10": "to", "sum from 1 to 100": "from", "1加到100": "到", "2 product of 3": "product of",
		"1/2 ÷ 1/4": "1/4", "6 divided by 1/2": "1/2", "1/2 / 1/4": "1/4", "6除以-2/3": "2/3", "一亿五千加1": "一亿五千",
		"1 + 2 then divide by 3 + 4": "+", "1加2再加3乘4": "乘", "multiply 2 and 3 by 4": "by", "sum of 2 and 3, times 4": ",",
		"5 then subtract it from 10": "it", "2 + 3i": "i", "100，200和300的和": "100，200", "the result minus 3": "result", "结果-3": "结果",
		"one two plus 1": "one two", "1 + 2 和 3 的积": "和", "5 和 3 的差": "差", "2 1/2": "1",
	} {
		_, err := planner.Parse(question)
		if got, ok := errors.AsType[*planner.NotUnderstoodError](err); !ok || got.Part != part {
			t.Errorf("%q: %v; want it to name %q", question, err, part)
		}
	}
}

func TestNotArithmetic(t *testing.T) {
	for _, question := range []string{"", " ?", "hello", "What's the weather like?", "今天天气怎么样", "+", "讲一个笑话", "tell me one joke"} {
		if _, err := planner.Parse(question); !errors.Is(err, planner.ErrNotArithmetic) {
			t.Errorf("%q: %v", question, err)
		}
	}
}

func TestSupply(t *testing.T) {
	session := open(t, calculator.New())
	for _, c := range [][]string{ // the question, the replies, the answer
		{"12 /", "4", "3"}, {"12 /", "1 + 3", "3"}, {"What is 12 divided by?", "It's four.", "3"}, {"12 除以多少", "４吧", "3"},
		{"/ 4", "12", "3"}, {"(1 + ) * 3", "-2", "-3"}, {"divide 12", "4", "3"}, {"subtract 3", "10", "7"}, {"* 2 +", "3", "4", "10"},
		{"12 divided", "by 4", "3"}, {"add one hundred", "five", "105"}, {"12 -", "-4", "16"},
	} {
		question, want := c[0], c[len(c)-1]
		for _, reply := range c[1 : len(c)-1] {
			var err error
			if question, err = planner.Supply(question, reply); err != nil {
				t.Fatalf("%q: %v", c, err)
			}
		}
		if got, err := answer(session, question); got.Text != want {
			t.Errorf("%q made %q = %q, %v", c, question, got.Text, err)
		}
	}
	for _, reply := range []string{"no idea", "3,5", "4 +", "4) + (1"} {
		if question, err := planner.Supply("12 /", reply); err == nil {
			t.Errorf("the reply %q made %q", reply, question)
		}
	}
}

func TestToolError(t *testing.T) {
	_, err := answer(open(t, calculator.New()), "1 + 1/0")
	if got, ok := errors.AsType[*planner.ToolError](err); !ok || got.Tool != "divide" || !strings.Contains(got.Message, "zero") {
		t.Errorf("got %v", err)
	}
}

// The calculator here is wrong on purpose: its answers must be the ones used.
func TestOtherCalculators(t *testing.T) {
	for reply, want := range map[string]string{
		`{"content":[{"type":"text","text":"7.5\n"}]}`:                                           `{"a":123,"b":-456} {"a":0,"b":7.5} 7.5`,
		`{"content":[{"type":"text","text":"{\"result\":7}"}],"structuredContent":{"result":7}}`: `{"a":123,"b":-456} {"a":0,"b":7} 7`,
		`{"content":[{"type":"text","text":"Error: code 7"}]}`:                                   `{"a":123,"b":-456} add: the result "Error: code 7" is not a number`,
	} {
		var sent []string
		server := mcp.NewServer(&mcp.Implementation{Name: "other"}, nil)
		for _, name := range []string{"add", "subtract"} {
			server.AddTool(&mcp.Tool{Name: name, InputSchema: map[string]any{"type": "object"}},
				func(_ context.Context, req *mcp.CallToolRequest) (result *mcp.CallToolResult, err error) {
					sent = append(sent, string(req.Params.Arguments))
					err = json.Unmarshal([]byte(reply), &result)
					return result, err
				})
		}
		value, err := answer(open(t, server), "-(123 + -456)")
		got := strings.Join(append(sent, value.Text), " ")
		if err != nil {
			got += err.Error()
		}
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(n int) string { return strings.Repeat("(", n) + "1" + strings.Repeat(")", n) }
	for question, want := range map[string]error{
		nested(planner.MaxDepth):                          nil,
		nested(planner.MaxDepth + 1):                      planner.ErrTooLarge,
		nested(100_000):                                   planner.ErrTooLarge,
		strings.Repeat("1+", planner.MaxLength/2-1) + "1": nil,
		strings.Repeat("-", planner.MaxLength-1) + "1":    nil,
		strings.Repeat("1+", planner.MaxLength*10) + "1":  planner.ErrTooLarge,
	} {
		if _, err := planner.Parse(question); !errors.Is(err, want) {
			t.Errorf("%d bytes of %.10s: got %v, want %v", len(question), question, err, want)
		}
	}
}

// randomSum writes a random tree with only the brackets that it needs, in a mix
// of spellings. It returns the tree's value and how tightly the text binds.
func randomSum(r *rand.Rand, depth int) (text string, value *big.Rat, rank int) {
	pick := func(words ...string) string { return words[r.IntN(len(words))] }
	if depth == 0 || r.IntN(5) == 0 {
		value = big.NewRat(r.Int64N(2000)-500, 4)
		return number.Exact(value), value, 3
	}
	left, a, leftRank := randomSum(r, depth-1)
	right, b, rightRank := randomSum(r, depth-1)
	var word string
	switch op := r.IntN(4); {
	case op == 0 && b.Sign() != 0:
		word, value, rank = pick("/", "÷", " divided by ", "除以"), a.Quo(a, b), 2
	case op == 1:
		word, value, rank = pick("*", " × ", " times ", "乘以"), a.Mul(a, b), 2
	case op == 2:
		word, value, rank = pick("-", "－", " minus ", "减去"), a.Sub(a, b), 1
	default:
		word, value, rank = pick("+", "＋", " PLUS ", "加"), a.Add(a, b), 1
	}
	if leftRank < rank || word == "/" && leftRank == rank { // 6 ÷ 1/2 has two readings
		left = "(" + left + ")"
	}
	if rightRank <= rank {
		right = "（" + right + "）"
	}
	return left + word + right, value, rank
}

func TestRandomSums(t *testing.T) {
	session, r := open(t, calculator.New()), rand.New(rand.NewPCG(11, 1))
	for range 200 {
		question, want, _ := randomSum(r, 4)
		if got, err := answer(session, question); err != nil || got.Exact != number.Exact(want) {
			t.Fatalf("%q = %q, %v; want %s", question, got.Exact, err, want)
		}
		// One stray symbol, anywhere, must spoil the whole question.
		runes := []rune(question)
		i := r.IntN(len(runes) + 1)
		spoiled := string(runes[:i]) + string([]rune("^%√²#元")[r.IntN(6)]) + string(runes[i:])
		if _, err := planner.Parse(spoiled); err == nil {
			t.Fatalf("%q was accepted", spoiled)
		}
	}
}

// FuzzParse checks that a plan is made of well-formed calls, and that a gap can be filled.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"帮我计算 1,000 + 三百零五", "subtract -(2x3) from 1.5 million, then / .5e1", "divide 12", "(1 + ) 2", "3和4的积"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, question string) {
		plan, err := planner.Parse(question)
		_, gap := errors.AsType[*planner.MissingNumberError](err)
		if gap {
			if _, err := planner.Supply(question, "7"); err != nil {
				t.Fatal(err)
			}
		}
		if err != nil {
			return
		}
		for call := plan.Next(); call != nil; call = plan.Next() {
			if _, err := json.Marshal(call); err != nil {
				t.Fatal(err)
			}
			if _, err := plan.Record(&mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "1"}}}); err != nil {
				t.Fatal(err)
			}
		}
		if !json.Valid([]byte(plan.Answer().Exact)) {
			t.Fatalf("the answer is %q", plan.Answer().Exact)
		}
	})
}

func BenchmarkSum(b *testing.B) {
	session := open(b, calculator.New())
	for _, terms := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(terms), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got, err := answer(session, strings.Repeat("1 + ", terms-1)+"1"); got.Text != fmt.Sprint(terms) {
					b.Fatal(got, err)
				}
			}
		})
	}
}
