package proc

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// A descendant can leave its process group, as daemons do. So this process
// adopts its orphaned descendants, and treats as a stray any child that is in
// neither its own group nor a running command's. Nothing says whose a stray is,
// so it is killed when every command that was running when it was found has ended.
var family = struct {
	sync.Mutex
	started int         // how many commands have started
	running map[int]int // by process id: the value of started that the command made
	strays  map[int]int // by process id: the value of started when it was found
}{running: map[int]int{}, strays: map[int]int{}}

func startTracked(cmd *exec.Cmd) error {
	family.Lock()
	defer family.Unlock()
	if family.started == 0 {
		_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, groups are still killed
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	if err := startAwake(cmd); err != nil {
		return err
	}
	family.started++
	family.running[cmd.Process.Pid] = family.started
	return nil
}

// release reaps a killed group, and kills the strays that no running command can own.
func release(leader int) {
	for reap(-leader) {
	}
	family.Lock()
	defer family.Unlock()
	delete(family.running, leader)
	oldest := family.started + 1
	for _, number := range family.running {
		oldest = min(oldest, number)
	}
	for killed := true; killed; { // killing a stray orphans its children
		findStrays()
		killed = false
		for pid, found := range family.strays {
			if found < oldest {
				delete(family.strays, pid)
				killed = syscall.Kill(pid, syscall.SIGKILL) == nil && reap(pid) || killed
			}
		}
	}
}

// reap waits for a child, named as for wait4, and reports whether there was one.
func reap(pid int) bool {
	for {
		if _, err := syscall.Wait4(pid, nil, 0, nil); err != syscall.EINTR {
			return err == nil
		}
	}
}

func findStrays() {
	threads, _ := os.ReadDir("/proc/self/task")
	for _, thread := range threads {
		children, _ := os.ReadFile(fmt.Sprintf("/proc/self/task/%s/children", thread.Name()))
		for word := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(word)
			group, err := syscall.Getpgid(pid)
			known := family.running[group]+family.running[pid]+family.strays[pid] > 0
			if err == nil && group != syscall.Getpgrp() && !known {
				family.strays[pid] = family.started
			}
		}
	}
}
