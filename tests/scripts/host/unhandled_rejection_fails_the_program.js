Promise.reject(new RangeError("nobody listens"));
print("output is kept"); // expect: output is kept
// expect error: RangeError: nobody listens
