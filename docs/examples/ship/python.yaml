name: test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install -r requirements.txt
      # The first command that fails stops the job.
      - run: |
          chmod +x ci/protocols
          export PATH="$PWD/ci:$PATH"
          python -m unittest
          protocols check -- python calculator.py
