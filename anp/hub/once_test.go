package hub

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/anp/message"
)

func TestAnswersAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a answers
		answer := string(make([]byte, 1<<20))
		ask := func(caller string, id int) (ran bool, err error) {
			m := &message.Message{Meta: message.Meta{SenderDID: caller, OperationID: fmt.Sprint(id)}}
			_, err = a.once(m, func() (string, error) { ran = true; return answer, nil })
			return ran, err
		}
		for caller := range 9 { // each has its share, until all is taken
			for id := range 40 {
				if ran, err := ask(fmt.Sprint(caller), id); ran != (id < 32 && caller < 8) || ran == unavailable(err) {
					t.Fatalf("caller %d, question %d: ran %t, %v", caller, id, ran, err)
				}
			}
		}
		time.Sleep(6 * time.Minute) // the longest that a proof passes
		if ran, err := ask("0", 0); ran || err != nil {
			t.Errorf("a retry while full: ran %t, %v", ran, err)
		}
		time.Sleep(2 * time.Minute)
		if ran, _ := ask("0", 99); !ran || len(a.byID) != 1 || len(a.byCaller) != 1 {
			t.Errorf("ran %t, with %d answers kept", ran, len(a.byID))
		}
	})
}
