print(eval("1; var x = 2;"));
print(eval("1; if (false) 2;"));
print(eval("do { 3; break; } while (true)"));
print(eval("try { 4; } finally { 5; }"));
print(eval("do try { 6; } finally { 7; break; } while (false)"));
print(eval("try { 8; throw 0; } catch {}"));
// expect: 1
// expect: undefined
// expect: 3
// expect: 4
// expect: 7
// expect: undefined
