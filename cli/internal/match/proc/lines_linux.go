package proc

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// LinePipe is os.Pipe for a command that may never flush. It is a terminal, if
// the system has one to spare, because C, Python, Ruby and Perl flush each line
// that they write to a terminal. Reading it ends in an error other than io.EOF.
func LinePipe() (r, w *os.File, err error) {
	if r, w, err = openTerminal(); err != nil {
		return os.Pipe()
	}
	return r, w, nil
}

// openTerminal never calls Fd on the reading end, which would stop deadlines and Close from waking a read.
func openTerminal() (r, w *os.File, err error) {
	if r, err = os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0); err != nil {
		return nil, nil, err
	}
	var number uint32
	var setUpErr error
	raw, err := r.SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) { number, setUpErr = setUpTerminal(int(fd)) })
	}
	if err = cmp.Or(err, setUpErr); err == nil {
		w, err = os.OpenFile(fmt.Sprintf("/dev/pts/%d", number), os.O_RDWR|unix.O_NOCTTY, 0)
	}
	if err != nil {
		return nil, nil, errors.Join(err, r.Close())
	}
	return r, w, nil
}

func setUpTerminal(fd int) (number uint32, err error) {
	if err := unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0); err != nil {
		return 0, err
	}
	// With no flag set the terminal passes bytes as they are, and does not turn LF into CRLF.
	raw := unix.Termios{Cflag: unix.B38400 | unix.CS8 | unix.CREAD}
	if err := unix.IoctlSetTermios(fd, unix.TCSETS, &raw); err != nil {
		return 0, err
	}
	return unix.IoctlGetUint32(fd, unix.TIOCGPTN)
}
