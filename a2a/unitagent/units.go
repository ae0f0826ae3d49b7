package unitagent

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// To convert an amount of a unit to the base unit of its kind, compute
// (amount + offset) * size. The numbers are text, so that they stay exact.
type unit struct {
	kind   string
	size   string
	offset string
	names  string // separated by spaces; the first is the symbol
}

var units = []unit{
	{kind: "length", size: "0.001", names: "mm millimetre millimeter 毫米"},
	{kind: "length", size: "0.01", names: "cm centimetre centimeter 厘米"},
	{kind: "length", size: "1", names: "m metre meter 米"},
	{kind: "length", size: "1000", names: "km Km kilometre kilometer 千米 公里"},
	{kind: "length", size: "0.0254", names: "in inch inches 英寸"},
	{kind: "length", size: "0.3048", names: "ft foot feet 英尺"},
	{kind: "length", size: "0.9144", names: "yd yard 码"},
	{kind: "length", size: "1609.344", names: "mi mile 英里"},
	{kind: "mass", size: "1", names: "g gram 克"},
	{kind: "mass", size: "500", names: "斤 jin"},
	{kind: "mass", size: "1000", names: "kg Kg kilogram 千克 公斤"},
	{kind: "mass", size: "28.349523125", names: "oz ounce 盎司"},
	{kind: "mass", size: "453.59237", names: "lb lbs pound 磅"},
	{kind: "time", size: "1", names: "s sec second 秒"},
	{kind: "time", size: "60", names: "min minute 分钟"},
	{kind: "time", size: "3600", names: "h hr hour 小时"},
	{kind: "time", size: "86400", names: "d day 天"},
	{kind: "temperature", size: "1.8", names: "K kelvin 开尔文"},
	{kind: "temperature", size: "1.8", offset: "273.15", names: "°C C ℃ celsius 摄氏度"},
	{kind: "temperature", size: "1", offset: "459.67", names: "°F F ℉ fahrenheit 华氏度"},
}

// pattern matches a whole question, and captures its amount and two units.
var pattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		opening = `(?:convert|what is|what's|how much is|请?把|请?将|请问)?`
		amount  = `([-－−]?[\d０-９.][\d０-９.,/]*)`
		name    = `(?:degrees?\s+)?([\pL°℃℉]+?)`
		link    = `(?:\s(?:in|to|into|as)\s|=|(?:等于|是|有)(?:多少|几)|(?:换算|转换|换|转)[成为])`
	)
	return regexp.MustCompile(`(?i)^` + strings.Join([]string{opening, amount, name, link, name, `[?？.。]?$`}, `\s*`))
})

// parse turns "5 miles in km" into "5 * 1609.344 / 1000" and "km".
func parse(question string) (expression, symbol string, err error) {
	match := pattern().FindStringSubmatch(strings.Join(strings.Fields(question), " "))
	if match == nil {
		return "", "", errors.New(`not a conversion; ask like "5 miles in km"`)
	}
	from, err := findUnit(match[2])
	if err != nil {
		return "", "", err
	}
	to, err := findUnit(match[3])
	if err != nil {
		return "", "", err
	}
	if from.kind != to.kind {
		return "", "", fmt.Errorf("cannot convert %s to %s", from.kind, to.kind)
	}
	expression = match[1]
	if from.offset != "" {
		expression = "(" + expression + " + " + from.offset + ")"
	}
	if from.size != "1" {
		expression += " * " + from.size
	}
	if to.size != "1" {
		expression += " / " + to.size
	}
	if to.offset != "" {
		expression += " - " + to.offset
	}
	return expression, strings.Fields(to.names)[0], nil
}

// findUnit accepts a word in any case, and its plural. A symbol must be as listed
// or all in one case, because "ms" is not "m", and "Mm" is not "mm".
func findUnit(name string) (unit, error) {
	matches := func(known string) bool {
		if len(known) <= 2 {
			return name == known || name == strings.ToLower(known) || name == strings.ToUpper(known)
		}
		return strings.EqualFold(name, known) || strings.EqualFold(name, known+"s")
	}
	for _, u := range units {
		if slices.ContainsFunc(strings.Fields(u.names), matches) {
			return u, nil
		}
	}
	return unit{}, fmt.Errorf("unknown unit %.20q", name)
}
