package number_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/protocols/mcp/number"
)

func Example() {
	third, _ := number.Parse("1/3")
	fmt.Println(number.Exact(third))
	fmt.Println(number.Text(third))
	// Output:
	// 1/3
	// 0.333333333333333 (rounded; exactly 1/3)
}

func TestParse(t *testing.T) {
	nines := strings.Repeat("9", number.MaxDigits)
	for text, want := range map[string]string{
		"579": "579", " +5 ": "5", "-0": "0", "3.0": "3", ".5": "0.5", "1E2": "100", "25e-3": "0.025",
		"010": "10", "010/08": "1.25", "2 / -6": "-1/3", "0.5/3": "1/6",
		"9007199254740993": "9007199254740993", nines: nines, "1/" + nines: "1/" + nines,
	} {
		if x, err := number.Parse(text); err != nil || number.Exact(x) != want {
			t.Errorf("Parse(%.20q) = %v, %v; want %.20s", text, x, err, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for want, texts := range map[error][]string{
		number.ErrSyntax: {"", "two", "0x10", "1_000", "1p3", "1,5", "1 2", "1/2/3", "1/", "1+2", "e", "1e", "NaN", "Inf", "１"},
		number.ErrRange:  {"1e1000", "1e-1000", "1e999999", "1e-999999999", "1e99999999999999999999", strings.Repeat("9", 1<<22)},
		number.ErrZero:   {"1/0", "0/0.0"},
	} {
		for _, text := range texts {
			if _, err := number.Parse(text); !errors.Is(err, want) {
				t.Errorf("Parse(%.20q): %v; want %v", text, err, want)
			}
		}
	}
}

func TestTextKeepsSmallNumbersVisible(t *testing.T) {
	got := number.Text(big.NewRat(-2, 3e18))
	if !strings.HasPrefix(got, "-6.66666666666667e-19 (rounded") {
		t.Error(got)
	}
}

func roundTrip(t *testing.T, x *big.Rat) {
	t.Helper()
	if back, err := number.Parse(number.Exact(x)); err != nil || back.Cmp(x) != 0 {
		t.Errorf("%v came back as %v, %v", x, back, err)
	}
}

func TestExactRoundTrips(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		roundTrip(t, big.NewRat(random.Int64()-random.Int64(), 1+random.Int64N(1000)))
	}
	// The largest power of two within the limit has the longest decimal.
	power := new(big.Int).Lsh(big.NewInt(1), 3321)
	roundTrip(t, new(big.Rat).SetFrac(big.NewInt(-1), power))
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"579", "-0.5", "1/3", "1e999", "1e-999/7", "0x1p-2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if x, err := number.Parse(text); err == nil {
			roundTrip(t, x)
		}
	})
}
