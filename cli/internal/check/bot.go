package check

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/broadside/broadside/env"
)

// BotRole is the first argument with which a referee starts this program as a bot. The second is the seat.
const BotRole = "check-bot"

// CodinGame's engine splits a bot's command at spaces and knows no quotes. So the command has
// no path in it: the program is found by botName on PATH, and its files through folderVariable.
const (
	botName        = "broadside-check-bot"
	folderVariable = "BROADSIDE_CHECK_FOLDER"
)

// lingering is how long a bot that has no answer goes on reading.
const lingering = 200 * time.Millisecond

// botFolder has this program, each seat's script, and the input that each has read.
type botFolder struct{ dir string }

func newBotFolder() (*botFolder, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	temporary, err := filepath.Abs(os.TempDir()) // the referee may change its folder
	if err != nil {
		return nil, err
	}
	f := &botFolder{}
	if f.dir, err = os.MkdirTemp(temporary, "broadside-check-"); err != nil {
		return nil, err
	}
	if runtime.GOOS == "windows" { // there a link needs a privilege
		err = copyFile(self, filepath.Join(f.dir, botName+".exe"))
	} else {
		err = os.Symlink(self, filepath.Join(f.dir, botName))
	}
	if err != nil {
		f.remove()
		return nil, err
	}
	return f, nil
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o700)
}

func (f *botFolder) remove() { _ = os.RemoveAll(f.dir) } // at worst a temporary folder stays

func (f *botFolder) file(kind string, seat any) string {
	return filepath.Join(f.dir, fmt.Sprintf("%s-%v", kind, seat))
}

// variables are what the referee's bots must inherit.
func (f *botFolder) variables() []string {
	return []string{folderVariable + "=" + f.dir, "PATH=" + f.dir + string(os.PathListSeparator) + os.Getenv("PATH")}
}

// prepare gives a seat its script for the next game, and returns its bot's command.
func (f *botFolder) prepare(seat int, exchanges []exchange) (command string, err error) {
	file, err := os.Create(f.file("script", seat))
	if err != nil {
		return "", err
	}
	err = errors.Join(gob.NewEncoder(file).Encode(exchanges), file.Close(), os.WriteFile(f.file("input", seat), nil, 0o600))
	return fmt.Sprintf("%s %s %d", botName, BotRole, seat), err
}

// progress grows whenever a bot reads.
func (f *botFolder) progress() (bytes int64) {
	for seat := range env.MaxPlayers {
		if info, err := os.Stat(f.file("input", seat)); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

func (f *botFolder) read(seat int) ([]string, error) {
	text, err := os.ReadFile(f.file("input", seat))
	return lines(string(text)), err
}

// Bot plays a seat's script. It records its input before it answers, since it may be killed at any time after.
func Bot(seat string, in io.Reader, out io.Writer) error {
	f := botFolder{os.Getenv(folderVariable)}
	file, err := os.Open(f.file("script", seat))
	if err != nil {
		return fmt.Errorf("only a referee that check has started can run this bot, in check's environment: %w", err)
	}
	var exchanges []exchange
	if err := errors.Join(gob.NewDecoder(file).Decode(&exchanges), file.Close()); err != nil {
		return err
	}
	record, err := os.OpenFile(f.file("input", seat), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	follow(exchanges, newLineReader(io.TeeReader(in, record)), out)
	return record.Close()
}

// follow answers for as long as the input is the script's. Then it reads the rest of the turn and
// returns, so that a referee with no time limit is not left waiting.
func follow(exchanges []exchange, reader *lineReader, out io.Writer) {
	departed := false
	for _, e := range exchanges {
		for i := 0; i < len(e.Input) && !departed; i++ {
			line, err := reader.next()
			departed = err != nil || line != e.Input[i]
		}
		if !departed {
			reader.answer(out, e.Answer)
		}
	}
	if !departed {
		_, _ = reader.next() // the end of the input, unless the referee's game is longer
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for err := error(nil); err == nil; {
			_, err = reader.next()
		}
	}()
	select {
	case <-ended:
	case <-time.After(lingering):
	}
}
