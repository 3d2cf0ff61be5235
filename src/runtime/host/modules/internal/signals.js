// Linux's signals, each name at its number.
"use strict";

const names =
  "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";

module.exports = [null, ...names.split(" ").map((name) => `SIG${name}`)];
