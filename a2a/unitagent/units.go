package unitagent

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// An amount of a unit is (amount + zero) * size in the base unit of its kind.
// The numbers are exact by definition, and text so that they stay so.
type unit struct {
	kind, size, zero string
	names            string // the first is its symbol
}

var units = []unit{
	{"length", "0.001", "", "mm millimetre millimeter 毫米"},
	{"length", "0.01", "", "cm centimetre centimeter 厘米"},
	{"length", "1", "", "m metre meter 米"},
	{"length", "1000", "", "km Km kilometre kilometer 千米 公里"},
	{"length", "0.0254", "", "in inch inches 英寸"},
	{"length", "0.3048", "", "ft foot feet 英尺"},
	{"length", "0.9144", "", "yd yard 码"},
	{"length", "1609.344", "", "mi mile 英里"},
	{"mass", "1", "", "g gram 克"},
	{"mass", "500", "", "斤 jin"},
	{"mass", "1000", "", "kg Kg kilogram 千克 公斤"},
	{"mass", "28.349523125", "", "oz ounce 盎司"},
	{"mass", "453.59237", "", "lb lbs pound 磅"},
	{"time", "1", "", "s sec second 秒"},
	{"time", "60", "", "min minute 分钟"},
	{"time", "3600", "", "h hr hour 小时"},
	{"time", "86400", "", "d day 天"},
	{"temperature", "1.8", "", "K kelvin 开尔文"},
	{"temperature", "1.8", "273.15", "°C C ℃ celsius 摄氏度"},
	{"temperature", "1", "459.67", "°F F ℉ fahrenheit 华氏度"},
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
func parse(question string) (sum, symbol string, err error) {
	match := pattern().FindStringSubmatch(strings.Join(strings.Fields(question), " "))
	if match == nil {
		return "", "", errors.New(`not a conversion; ask like "5 miles in km"`)
	}
	from, fromErr := find(match[2])
	to, toErr := find(match[3])
	if err := cmp.Or(fromErr, toErr); err != nil {
		return "", "", err
	}
	if from.kind != to.kind {
		return "", "", fmt.Errorf("cannot convert %s to %s", from.kind, to.kind)
	}
	sum = match[1]
	if from.zero != "" {
		sum = "(" + sum + " + " + from.zero + ")"
	}
	if from.size != "1" {
		sum += " * " + from.size
	}
	if to.size != "1" {
		sum += " / " + to.size
	}
	if to.zero != "" {
		sum += " - " + to.zero
	}
	return sum, strings.Fields(to.names)[0], nil
}

// find reads words in any case and number, but symbols only as written or all
// in one case: "ms" is not "m", and "Mm" is not "mm".
func find(name string) (unit, error) {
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
