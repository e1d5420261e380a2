// Node loads this before a bot, to give it the globals that CodinGame does: readline, print and printErr.
'use strict';
const fs = require('fs');
const { Writable } = require('stream');

// whenReady repeats a call until the pipe is ready for it.
function whenReady(call) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      if (error.code === 'EOF') return 0; // how a pipe ends on Windows
      if (error.code !== 'EAGAIN' && error.code !== 'EINTR') throw error;
    }
  }
}

// Node's own streams may leave text to the event loop, and a bot that loops on readline never lets that run.
for (const [name, fd] of [['stdout', 1], ['stderr', 2]]) {
  const stream = new Writable({
    write(bytes, _encoding, done) {
      for (let at = 0; at < bytes.length;) at += whenReady(() => fs.writeSync(fd, bytes, at));
      done();
    },
  });
  Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
}

const chunk = Buffer.alloc(1 << 16);
let unread = Buffer.alloc(0);

globalThis.readline = () => {
  let end;
  while ((end = unread.indexOf('\n')) < 0) {
    const size = whenReady(() => fs.readSync(0, chunk, 0, chunk.length, null));
    if (size === 0) process.exit(0); // the game is over
    unread = Buffer.concat([unread, chunk.subarray(0, size)]);
  }
  const line = unread.toString('utf8', 0, end);
  unread = unread.subarray(end + 1);
  return line;
};
globalThis.print = (...values) => console.log(values.map(String).join(' '));
globalThis.printErr = (...values) => console.error(values.map(String).join(' '));
