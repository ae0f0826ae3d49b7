//go:build browser

package site

import (
	"bufio"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/gorilla/websocket"
	"github.com/tidwall/gjson"
)

// firefoxSettings stop Firefox from calling anyone in the background.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("app.normandy.enabled", false);
user_pref("dom.push.connection.enabled", false);
user_pref("network.proxy.type", 0);
`

// object is a JSON object.
type object = map[string]any

// firefox drives Firefox over WebDriver BiDi, which is JSON on a WebSocket.
type firefox struct {
	conn   *websocket.Conn
	tab    string
	lastID int64
}

// startFirefox starts the browser with a new profile.
func startFirefox(t *testing.T, program string) *firefox {
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	f := &firefox{}
	t.Cleanup(func() {
		if !f.quit() {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	})

	address := ""
	lines := bufio.NewScanner(stderr)
	for address == "" && lines.Scan() {
		_, address, _ = strings.Cut(lines.Text(), "WebDriver BiDi listening on ")
	}
	go func() { _, _ = io.Copy(io.Discard, stderr) }()
	conn, response, err := websocket.DefaultDialer.Dial(address+"/session", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	f.conn = conn
	if _, err := f.call("session.new", object{"capabilities": object{}}); err != nil {
		t.Fatal(err)
	}
	created, err := f.call("browsingContext.create", object{"type": "tab"})
	if err != nil {
		t.Fatal(err)
	}
	f.tab = created.Get("context").String()
	return f
}

// quit asks Firefox to exit, and reports whether it agreed.
func (f *firefox) quit() bool {
	if f.conn == nil {
		return false
	}
	_, err := f.call("browser.close", object{})
	return err == nil
}

// call sends one command and returns its result.
func (f *firefox) call(method string, params object) (gjson.Result, error) {
	f.lastID++
	if err := f.conn.WriteJSON(object{"id": f.lastID, "method": method, "params": params}); err != nil {
		return gjson.Result{}, err
	}
	if err := f.conn.SetReadDeadline(time.Now().Add(2 * time.Minute)); err != nil {
		return gjson.Result{}, err
	}
	_, data, err := f.conn.ReadMessage()
	if err != nil {
		return gjson.Result{}, err
	}
	reply := gjson.ParseBytes(data)
	if reply.Get("type").String() != "success" {
		return gjson.Result{}, fmt.Errorf("%s: %s", method, reply.Get("message"))
	}
	return reply.Get("result"), nil
}

func (f *firefox) navigate(url string) error {
	_, err := f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"})
	return err
}

func (f *firefox) evaluate(script string) (string, error) {
	result, err := f.call("script.evaluate", object{"target": object{"context": f.tab}, "expression": script, "awaitPromise": true})
	if result.Get("type").String() == "exception" {
		return "", errors.New(result.Get("exceptionDetails.text").String())
	}
	return result.Get("result.value").String(), err
}

// perform does actions with a "pointer" or a "key" device.
func (f *firefox) perform(device string, actions []object) error {
	source := object{"type": device, "id": device, "actions": actions}
	_, err := f.call("input.performActions", object{"context": f.tab, "actions": []object{source}})
	return err
}

func (f *firefox) clickAt(x, y int) error {
	return f.perform("pointer", []object{
		{"type": "pointerMove", "x": x, "y": y},
		{"type": "pointerDown", "button": 0},
		{"type": "pointerUp", "button": 0},
	})
}

func (f *firefox) press(keys string) error {
	// WebDriver has its own codes for the keys that are not characters.
	keys = strings.NewReplacer(kb.Tab, "\uE004", kb.Enter, "\uE006", kb.Escape, "\uE00C",
		kb.ArrowLeft, "\uE012", kb.ArrowRight, "\uE014", kb.ArrowDown, "\uE015").Replace(keys)
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions)
}

func (f *firefox) resize(width, height int) error {
	_, err := f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}})
	return err
}

func (f *firefox) screenshot() ([]byte, error) {
	result, err := f.call("browsingContext.captureScreenshot", object{"context": f.tab})
	if err != nil {
		return nil, err
	}
	return base64.StdEncoding.DecodeString(result.Get("data").String())
}
