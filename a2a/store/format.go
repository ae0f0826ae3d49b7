package store

import (
	"database/sql"
	"errors"
	"fmt"

	"github.com/a2aproject/a2a-go/v2/a2a"

	"example.com/protocols/a2a/tasks"
)

// The file's header says which program made it, and in which format.
const (
	applicationID = 0x41324154 // "A2AT"
	formatVersion = 2
)

// format1 is the layout of version 1. A new file gets it too, and is then upgraded.
const format1 = `
CREATE TABLE IF NOT EXISTS tasks (
	id       TEXT PRIMARY KEY,
	owner    TEXT NOT NULL,
	context  TEXT NOT NULL,
	state    TEXT NOT NULL,
	updated  INTEGER NOT NULL, -- Unix microseconds
	version  INTEGER NOT NULL,
	webhooks TEXT NOT NULL,    -- A2A 1.0 JSON, each with its protocolVersion
	task     TEXT NOT NULL     -- A2A 1.0 JSON
);
CREATE INDEX IF NOT EXISTS listing ON tasks (owner, updated, id, state, context);
CREATE INDEX IF NOT EXISTS pending ON tasks (id) WHERE ` + hasPendingWebhook + `;`

const hasPendingWebhook = `instr(webhooks, '"pending":true')`

// format2 adds a column, so that a message that is sent again starts no second task.
const format2 = `
ALTER TABLE tasks ADD COLUMN first_message TEXT; -- see tasks.FirstMessageKey
CREATE UNIQUE INDEX repeats ON tasks (first_message);`

// contextIndex finds the tasks of one conversation. Any version can use a file that has it.
const contextIndex = `CREATE INDEX IF NOT EXISTS contexts ON tasks (owner, context, updated, id);`

// checkFormat accepts an empty file, and one of ours that this code can read. It
// returns the version of its format, which is 0 for an empty file.
func checkFormat(db *sql.DB) (version int, err error) {
	var id, tables int
	err = db.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &tables)
	switch {
	case err != nil:
		return 0, err
	case id == 0 && tables == 0:
		return 0, nil
	case id != applicationID:
		return 0, errors.New("it is some other program's database")
	case version > formatVersion:
		return 0, fmt.Errorf("it has format %d, and this program reads up to %d; upgrade the program", version, formatVersion)
	}
	return version, nil
}

// upgrade locks the file, and brings it from its version to today's. It is one
// transaction, so a crash leaves the file as it was.
func (d *disk) upgrade(version int) error {
	statements := "BEGIN EXCLUSIVE;"
	if version < 1 {
		statements += format1
	}
	if version < 2 {
		statements += format2
	}
	if _, err := d.db.Exec(statements + contextIndex); err != nil {
		return err
	}
	if version < 2 {
		if err := d.fillFirstMessages(); err != nil {
			return err
		}
	}
	_, err := d.db.Exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT`, applicationID, formatVersion))
	return err
}

func (d *disk) fillFirstMessages() error {
	var ids []a2a.TaskID
	var keys []string
	for row, err := range d.rows(`true ORDER BY rowid`) {
		if err != nil {
			return err
		}
		record, err := row.decode()
		if err == nil { // A damaged row is left as it is, so that it can be repaired.
			ids = append(ids, row.id)
			keys = append(keys, tasks.FirstMessageKey(row.owner, record.Task))
		}
	}
	for i, id := range ids {
		// One message may have started several tasks. The oldest gets the key.
		if _, err := d.db.Exec(`UPDATE OR IGNORE tasks SET first_message = nullif(?, '') WHERE id = ?`, keys[i], id); err != nil {
			return err
		}
	}
	return nil
}
