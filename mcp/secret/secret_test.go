package secret_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/protocols/mcp/secret"
)

func TestOnlyTheSafePartsOfAURLAreShown(t *testing.T) {
	for raw, want := range map[string]string{
		"https://me:pw@a.example/mcp?page=2&pwd=x&keyword=weather#x": "https://a.example/mcp?page=2&pwd=[redacted]&keyword=[redacted]",

		"http://u:s3cr/etpw@127.0.0.1:1/mcp":                            "http://127.0.0.1:1/mcp",
		"http://u:s3?cr#et@127.0.0.1:1/mcp":                             "http://127.0.0.1:1/mcp",
		"http://u:123/secret@a.example/mcp":                             "http://a.example/mcp",
		"u:secret@a.example/mcp":                                        "a.example/mcp",
		"http://localhost:80/@me?to=a@b.example":                        "http://localhost:80/@me?to=[redacted]",
		"https://a.example/s/Zm9v1234YmFyYmF6/x":                        "https://a.example/s/[redacted]/x",
		"https://a.example/?abc123def456":                               "https://a.example/?[redacted]",
		"https://a.example/sk-Zq32abc-defgh_ijklm-nopqrs_tuvwxyz12/mcp": "https://a.example/[redacted]/mcp",
		"https://a.example/a2a-currency-agent/v1":                       "https://a.example/a2a-currency-agent/v1",

		"https://a.example/tasks/01a2d719-094d-72d5-9b7e-1cba506bc246": "https://a.example/tasks/01a2d719-094d-72d5-9b7e-1cba506bc246",
		"https://a.example/01a2d719-094d-72d5-9b7e-1cba506bc246/sse":   "https://a.example/[redacted]/sse",
	} {
		if got := secret.URL(raw); got != want {
			t.Errorf("%s: got %s, want %s", raw, got, want)
		}
	}
}

func TestOnlyTheListedHeadersAreShown(t *testing.T) {
	got := secret.Header(http.Header{
		"Accept": {"text/plain"}, "Auth": {"x"}, "X-Never-Heard-Of": {"x"}, "Location": {"/callback?code=x&state=s"},
	})
	const want = "map[Accept:[text/plain] Auth:[[redacted]] Location:[/callback?code=[redacted]&state=s] X-Never-Heard-Of:[[redacted]]]"
	if fmt.Sprint(got) != want {
		t.Errorf("got %v", got)
	}
}

func TestTextHidesWhatIsNamedAsACredential(t *testing.T) {
	for _, text := range []string{ // X is hidden, and all else stays.
		`{"access_token": "X", "token_type": "Bearer", "progressToken": "abc123"}`,
		`{"text":"{\"apiKey\":\"X\",\"key\":\"notes1.txt\"}"}`,
		`{"grant_type":"authorization_code","code":"X"}`,
		`{"password":{"type":"string"},"token":"weather","code":"E1234X5","credentials":"X"}`,
		`see postgres://app:X@db.example:5432/orders`,
		`refresh_token=X&scope=math`,
		`input_value={'api_key': 'X', 'user': 'ada'} Settings(token='X')`,
		`connect(password=password) with "host=h password=X" failed`,
		`http://web:8000/users/ada@a.example http://localhost:3000?next=/u/ada@a.example`,
		`use token=base64encode(x) password="X" PASSWORD_PROD=X`,
		`"https://a.example/?keyword=weather\u0026key=X\u0026code=python"`,
	} {
		marked := strings.ReplaceAll(text, "1234X5", "12345")
		got := secret.Text(strings.ReplaceAll(marked, "X", "hunter2"))
		if got != strings.ReplaceAll(marked, "X", secret.Redacted) {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestTextHidesWhatLooksLikeAKeyWhereOneMayBe(t *testing.T) {
	const key = "0123456789abcdef0123456789abcdef"
	for text, want := range map[string]string{ // Z is the key.
		`{"openai_key":"sk-Z","publicKey":"Z","key":"Z"}`: `{"openai_key":"[redacted]","publicKey":"Z","key":"Z"}`,
		`{"Cookie":"sid=1","cookie":"oatmeal"}`:           `{"Cookie":"[redacted]","cookie":"oatmeal"}`,
		`{"password":84629175,"maxToken":4096}`:           `{"password":"[redacted]","maxToken":4096}`,
		`https://a.example/?appid=Z&ref=Z`:                `https://a.example/?appid=[redacted]&ref=Z`,
		`postgresql://app:a/b@h/db`:                       `postgresql://app:[redacted]@h/db`,
	} {
		got := secret.Text(strings.ReplaceAll(text, "Z", key))
		if strings.ReplaceAll(got, key, "Z") != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestASetRemembersCredentialsAndNoOrdinaryWords(t *testing.T) {
	var set secret.Set
	set.AddURL("https://a.example/mcp?keyword=weather&key=forecast&pwd=swordfish&x=aaaa1111bbbb&db=postgres://me:dbpassword@h/orders")
	set.AddHeader(http.Header{
		"Authorization":      {"Basic bWU6YmFzaWNwYXNz"},
		"Cookie":             {"theme=midnight; sid=cookie1"},
		"X-Region":           {"europe"},
		"X-Own":              {"team-header-2"},
		"X-Zone":             {"international"},
		"X-Key":              {"Letmepass"},
		"X-Timezone":         {"America/New_York"},
		"Mcp-Param-Password": {"sunshine"},
		"X-Runtime":          {"python3"},
	})
	set.AddEnv([]string{"DB_PASSWORD=letmein", "STAGE=production", "PWD=/home/user01/project2", "MODEL=gpt-4o-mini", "GH_PAT=ghp_abcdef123456"})
	set.AddCommand([]string{"npx", "-y", "mcp-server-sqlite3", "--db", "orders-2027-01.db", "-k", "mcp-key-123456", "--token=opensesame"})
	set.AddEnv([]string{"PASSWORD_PROD=moonlight", "DB_PW=winter8!", "PASSWORD_DB=autumn99", "API_KEY_PROJECT=spring77", "TOKEN_STAGING=abc12345", "COOKIE=sid=cookie2; b=2"})
	set.AddCommand([]string{"python", "server.py", "sk-0123456789abcdef0", "-p", "winter27", "sh -c server --api-key quoted123"})

	const hidden = "Letmepass sunshine moonlight autumn99 spring77 winter8! abc12345 cookie2 sk-0123456789abcdef0 quoted123 winter27 swordfish aaaa1111bbbb dbpassword bWU6YmFzaWNwYXNz basicpass cookie1 team-header-2 letmein ghp_abcdef123456 mcp-key-123456 opensesame"
	for value := range strings.FieldsSeq(hidden) {
		if got := set.Hide("bad " + value + "."); got != "bad [redacted]." {
			t.Errorf("got %s", got)
		}
	}
	const shown = "America/New_York weather forecast orders midnight europe international python3 production /home/user01/project2 gpt-4o-mini mcp-server-sqlite3 orders-2027-01.db"
	if got := set.Hide(shown); got != shown {
		t.Errorf("got %s", got)
	}
}

func TestASettingIsNoCredential(t *testing.T) {
	env := []string{
		"AWS_REGION=ap-southeast-1", "MODEL=claude-sonnet-4-5", "DB_HOST=db1.example.com", "BUCKET=reports-2026-q1",
		"LOG_LEVEL=VERBOSE_DEBUG", "TZ=America/Argentina/Buenos_Aires", "USE_AUTH=enabled", "ZIPCODE=SW1A1AA",
		"GOOGLE_APPLICATION_CREDENTIALS=/home/me/key.json", "S3_KEY=reports/2026/q1-summary.csv",
		"BUCKET=reports2026q1", "GCP_PROJECT=my-project-a1b2c3d4", "DB=secret-santa-app", "DB_PASSWORD=password", "SECRET_NAME=prod1-db",
		"TOKEN_ADDRESS=0xA0b86991c6218b36c1d19D4a", "STRIPE_PUBLIC_KEY=pk_test_Ab12Cd34Ef56Gh78",
		"GOOGLE_APPLICATION_CREDENTIALS=service-account.json", "SSH_PRIVATE_KEY=/home/me/.ssh/id_ed25519",
	}
	var set secret.Set
	set.AddEnv(env)
	set.AddCommand([]string{"server", "--model", "gpt-4o-mini-2024"})
	if !set.IsEmpty() {
		t.Errorf("got %s", set.Hide(fmt.Sprint(env)))
	}
}

func TestACredentialIsFoundInsideAValue(t *testing.T) {
	for _, variable := range []string{ // X is the credential.
		"AUTH_HEADER=Bearer X", `HEADERS={"Authorization": "Bearer X"}`, `CONFIG={"apiKey":"X"}`, "GH_PAT=X", "OPENAI_API_KEY_2=X",
		"DSN=host=db user=u password=X", "DSN=Server=db;User Id=sa;Password=X;", "DATABASE_URL=postgres://u:X@db/orders",
		"STORAGE=AccountName=shop;AccountKey=X;EndpointSuffix=core",
	} {
		name, value, _ := strings.Cut(variable, "=")
		var set secret.Set
		set.AddEnv([]string{name + "=" + strings.ReplaceAll(value, "X", "hunter22")})
		if set.HideCertain("hunter22") != secret.Redacted {
			t.Errorf("it is not found in %s", variable)
		}
	}
}

func TestDataLosesOnlyWhatIsCertainlyACredential(t *testing.T) {
	var set secret.Set
	set.AddEnv([]string{"POSTGRES_PASSWORD=postgres", "PROJECT=abc123def456", "API_KEY=sk-abc123", "SORT_KEY=created_at_v2"})
	if got := set.HideCertain("created_at_v2 postgres abc123def456 sk-abc123"); got != "created_at_v2 postgres abc123def456 [redacted]" {
		t.Errorf("got %s", got)
	}
}

func TestDataLosesAKeyButNoID(t *testing.T) {
	var set secret.Set
	set.AddEnv([]string{"OPENWEATHER_APPID=0123456789abcdef", "GIT_REF=fedcba9876543210", "PROJECT_KEY=SHOP2026SPRING", "PASSWORD_HASH=argon2id"})
	if got := set.HideCertain("0123456789abcdef fedcba9876543210 SHOP2026SPRING-17 argon2id"); got != "[redacted] fedcba9876543210 SHOP2026SPRING-17 argon2id" {
		t.Errorf("got %s", got)
	}
}

func TestAWeakPasswordLeavesAMessageWhole(t *testing.T) {
	var set secret.Set
	set.AddEnv([]string{"DB_PASSWORD=123456", "MAIL_PASSWORD=summer"})
	got := set.Hide(`{"sum":123456,"id":"1234567","error":"wrong password 123456 or summer, in summertime"}`)
	if got != `{"sum":123456,"id":"1234567","error":"wrong password [redacted] or [redacted], in summertime"}` {
		t.Errorf("got %s", got)
	}
}

func TestThePiecesOfAKeyAreHidden(t *testing.T) {
	var set secret.Set
	set.Add("0123456789abcdefZq1f456789abcdef")
	for text, want := range map[string]string{
		"appid=01234\n    56789abcdefZq1f456789abcdef HTTP": "appid=01234\n    [redacted] HTTP", // as the rich library wraps a log
		"'01234...abcdefZq1f456789abcdef'":                  "'01234...[redacted]'",             // as pydantic shortens a value
	} {
		if got := set.Hide(text); got != want {
			t.Errorf("got %s", got)
		}
	}
}

func TestOneCredentialMayResembleAnother(t *testing.T) {
	var set secret.Set
	set.Add("sk-live-Ab12Cd34Ef56Gh78")
	set.Add("Ab12Cd34Ef56Gh78Ij90Kl12Mn34")
	set.Add("postgres1")
	set.Add("/Qq12Ww34+x")
	if got := set.Hide("sk-live-Ab12Cd34Ef56Gh78"); got != secret.Redacted {
		t.Errorf("got %s", got)
	}
	if got := set.HideCertain("postgres16 /Qq12Ww34+x postgres1"); got != "postgres16 [redacted] [redacted]" {
		t.Errorf("got %s", got)
	}
}

func TestURLsInsideURLsTakeLimitedWork(t *testing.T) {
	var set secret.Set
	set.AddURL(strings.Repeat("https://a.example/?next=", 10) + "postgres://me:swordfish@db/orders")
	if set.Hide("swordfish") != secret.Redacted {
		t.Error("the password in the innermost URL was not found")
	}
	long := strings.Repeat("?a=?cookie=b=", 1000)
	allocations := testing.AllocsPerRun(1, func() { set.AddURL(long) })
	if allocations > 1000 {
		t.Errorf("%v allocations, so every level was followed", allocations)
	}
}

func TestAShortenedCredentialIsHidden(t *testing.T) {
	token := strings.Repeat("abc123", 100)
	var set secret.Set
	set.Add(token)
	if got := set.Hide(fmt.Sprintf("bad token %.300s…", token)); got != "bad token [redacted]…" {
		t.Errorf("got %s", got)
	}
}

func TestAFloodDoesNotPushOutACredentialInUse(t *testing.T) {
	var set secret.Set
	for i := range 1000 {
		set.Add("in-use-1")
		set.Add(fmt.Sprintf("flood-%04d", i))
	}
	if got := set.Hide("in-use-1 flood-0000 flood-0999"); got != "[redacted] flood-0000 [redacted]" {
		t.Errorf("got %s", got)
	}
}

func TestALogIsCleanedHoweverItIsCut(t *testing.T) {
	var set secret.Set
	set.Add("sk-abc123")
	var log strings.Builder
	w := set.Writer(&log)
	for _, char := range "key sk-abc123\nlast sk-abc123" {
		fmt.Fprintf(w, "%c", char)
	}
	if err := w.Flush(); err != nil || log.String() != "key [redacted]\nlast [redacted]" {
		t.Errorf("got %q, %v", &log, err)
	}
}

func TestErrorsLeaveOutCredentials(t *testing.T) {
	failed := &url.Error{Op: "Get", URL: "http://SECRET@host/@me?key=SECRET", Err: io.EOF}
	err := secret.Error(fmt.Errorf("no card: %w", failed))
	if err.Error() != `no card: Get "http://host/@me?key=[redacted]": EOF` || !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
}

// FuzzHide wants a credential to be hidden in each form that a peer may repeat it in.
func FuzzHide(f *testing.F) {
	for _, seed := range []string{"a/b+c=", `quo"te\`, "<a&b>'", "密码 密码", "tab\there", "\x00\x1f😀"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, middle string) {
		if !utf8.ValidString(middle) || len(middle) > 200 || strings.Contains(middle, secret.Redacted) {
			return
		}
		credential := "QQQ" + middle + "ZZZ"
		var set secret.Set
		set.Add(credential)
		inJSON, _ := json.Marshal(credential)
		twice, _ := json.Marshal(string(inJSON))
		for _, form := range []string{
			credential, string(inJSON), string(twice), strings.ReplaceAll(string(inJSON), "/", `\/`),
			url.QueryEscape(credential), url.PathEscape(credential), html.EscapeString(credential),
		} {
			if got := set.Hide(form); strings.Contains(got, "QQQ") {
				t.Errorf("%q is left as %q", form, got)
			}
		}
	})
}

// FuzzText wants no panic on any text, and valid JSON to stay valid.
func FuzzText(f *testing.F) {
	for _, seed := range []string{`{"token":"a1\"b"}`, `"{\"password\":\"a\\\"b\"}"`, `"a://b:c@d"`, `"?key=a1\\"`, `:="`, `"{'pwd': 'a\\'b', 'pwd': 1}"`, `{"pwd":1,"a":"{\"pwd\":2}"}`, `"a://b:c/@ token=abc123"`, `\"pwd\":\"`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var set secret.Set
		set.AddText(text)
		set.AddURL(text)
		secret.URL(text)
		got := secret.Text(text)
		if json.Valid([]byte(text)) && !json.Valid([]byte(got)) {
			t.Errorf("%s became %s", text, got)
		}
	})
}
