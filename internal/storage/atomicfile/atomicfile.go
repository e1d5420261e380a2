// Package atomicfile replaces files so that a crash, a kill or a full disk
// leaves either the old contents or the new, and never a mixture.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

const (
	tempPrefix = ".partial-"
	tempSuffix = ".tmp"
)

// Write replaces the file at path with data, and returns once both are on the
// disk. It follows a symbolic link, and keeps an existing file's permissions.
// A device or a pipe, such as /dev/stdout, is written to rather than replaced.
func Write(path string, data []byte) error {
	err := write(path, data)
	if err == nil {
		return nil
	}
	// The temporary file's name would only confuse.
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	if err == nil {
		if !old.Mode().IsRegular() {
			return os.WriteFile(path, data, 0o666)
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	dir := filepath.Dir(path)
	// os.CreateTemp would ignore the umask and make the file private.
	name := filepath.Join(dir, tempPrefix+rand.Text()+tempSuffix)
	temp, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old != nil {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	if err = fill(temp, data); err == nil {
		err = rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return err
	}
	return syncFolder(dir)
}

// fill writes, syncs and closes a file.
func fill(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return err
}

// syncFolder makes a rename durable, where the system can.
func syncFolder(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()
	if err := folder.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, syscall.EINVAL) {
		return err
	}
	return nil
}

// Sweep removes the temporary files that killed writers left in a folder.
// Call it only while no other process can be writing there.
func Sweep(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if left, _ := filepath.Match(tempPrefix+"*"+tempSuffix, entry.Name()); left {
			err = errors.Join(err, os.Remove(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}
