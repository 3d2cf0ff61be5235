"use strict";
try {
  created = globalThis.created = "by the value";
} catch (error) {
  print(error.name, error.message); // expect: ReferenceError created is not defined
}
created = String(created) + ", then assigned";
print(created); // expect: by the value, then assigned
