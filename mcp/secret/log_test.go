package secret

import "testing"

func TestALogHidesKeysThatNobodyToldUsOf(t *testing.T) {
	for line, want := range map[string]string{
		"using sk-proj-a1B2c3D4e5F6g7H8i9J0 for the call":           "using [redacted] for the call",
		"> Authorization: Bearer abcdefgh":                          "> Authorization: Bearer [redacted]",
		"DEBUG password: hunter2, user: alice":                      "DEBUG password: [redacted], user: alice",
		"数据库密码：Summer2024!，请检查":                                     "数据库密码：[redacted]，请检查",
		"INFO: api_key: hunter2":                                    "INFO: api_key: [redacted]",
		"Settings(api_key='hunter2', city='Paris')":                 "Settings(api_key='[redacted]', city='Paris')",
		"headers=[(b'x-key', b'9f86d081884c7d659a2feaa0c55ad015')]": "headers=[(b'x-key', b'[redacted]')]",
		"GET https://api.example/v1?appid=abc123def456&q=Paris":     "GET https://api.example/v1?appid=[redacted]&q=Paris",
		"cannot reach postgres://me:hunter2@db/shop":                "cannot reach postgres://me:[redacted]@db/shop",
	} {
		if got := Log(line); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestALogKeepsWhatATracebackNeeds(t *testing.T) {
	const traceback = `  File "/home/me/python3.11/weather_server_v2.py", line 12, in get_weather_forecast
    token = os.environ["WEATHER_API_TOKEN"]
    api_key = settings.api_key
    client = Client(api_key=WEATHER_API_KEY, token=token)
KeyError: 'WEATHER_API_TOKEN'
token: expired at 2027-01-02T15:04:05.123456
<Ed25519PrivateKey object at 0x000001F3A5C2E1D0>
`
	if got := Log(traceback); got != traceback {
		t.Errorf("got\n%s", got)
	}
}
