// Package number reads and writes exact numbers.
//
// A float64 cannot hold 0.1, 1/3 or 9007199254740993, so numbers travel as
// text and are computed as [big.Rat]. [Parse] reads that text, [Exact] writes
// it for programs, and [Text] writes it for people.
package number

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// MaxDigits limits the numerator and the denominator of every number. Without
// a limit, the eight characters 1e999999 would cost a million digits.
const MaxDigits = 1000

const (
	maxText       = 5 * MaxDigits // characters; enough for anything that Exact writes
	roundedDigits = 15            // significant digits that Text shows
)

// The reasons why a text is refused.
var (
	ErrSyntax = errors.New("not a number; write one like 12, -0.5, 1e6 or 1/3")
	ErrRange  = fmt.Errorf("out of range; the limit is %d digits", MaxDigits)
	ErrZero   = errors.New("cannot divide by zero")
)

var tooBig = new(big.Int).Exp(big.NewInt(10), big.NewInt(MaxDigits), nil)

// Parse reads a decimal ("12", "-0.5", "1e6") or a fraction ("1/3").
func Parse(text string) (*big.Rat, error) {
	if len(text) > maxText {
		return nil, ErrRange
	}
	top, bottom, isFraction := strings.Cut(text, "/")
	x, err := parseDecimal(top)
	if err != nil {
		return nil, err
	}
	if isFraction {
		divisor, err := parseDecimal(bottom)
		if err != nil {
			return nil, err
		}
		if divisor.Sign() == 0 {
			return nil, ErrZero
		}
		x.Quo(x, divisor)
	}
	if err := Check(x); err != nil {
		return nil, err
	}
	return x, nil
}

func parseDecimal(text string) (*big.Rat, error) {
	// big.Rat would also accept 0x10, 1_0, 1p3 and exponents of any size, so
	// check the text first.
	text = strings.TrimSpace(text)
	if strings.Trim(text, "0123456789.eE+-") != "" {
		return nil, ErrSyntax
	}
	_, exponentText, hasExponent := strings.Cut(strings.ToLower(text), "e")
	if hasExponent {
		exponent, _ := strconv.Atoi(exponentText) // On overflow, Atoi returns the nearest int.
		if exponent > maxText || exponent < -maxText {
			return nil, ErrRange
		}
	}
	x, ok := new(big.Rat).SetString(text)
	if !ok {
		return nil, ErrSyntax
	}
	return x, nil
}

// Check returns [ErrRange] if x has more than [MaxDigits] digits.
func Check(x *big.Rat) error {
	if x.Num().CmpAbs(tooBig) >= 0 || x.Denom().Cmp(tooBig) >= 0 {
		return ErrRange
	}
	return nil
}

// Exact writes x so that [Parse] gives it back: as a decimal if that ends
// ("579", "0.3"), and as a fraction if it does not ("1/3").
func Exact(x *big.Rat) string {
	places, isFinite := x.FloatPrec()
	if isFinite {
		return x.FloatString(places)
	}
	return x.RatString()
}

// Text is like [Exact], but puts a rounded decimal before a fraction:
// "0.333333333333333 (rounded; exactly 1/3)".
func Text(x *big.Rat) string {
	exact := Exact(x)
	if !strings.Contains(exact, "/") {
		return exact
	}
	rounded := new(big.Float).SetPrec(256).SetRat(x).Text('g', roundedDigits)
	return rounded + " (rounded; exactly " + exact + ")"
}
