const { write } = process.stdout;
process.stdout.write = (text) => write.call(process.stdout, text.toUpperCase());
console.log("quiet", { a: 1 });
process.stdout.write = write;
process.stdout.write(Buffer.from("bytes\n"), () => console.log("written"));
process.stdout.write("6865780a", "hex");
// expect: QUIET { A: 1 }
// expect: bytes
// expect: hex
// expect: written
