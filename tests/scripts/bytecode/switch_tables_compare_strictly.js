function classify(value) {
  let path = "";
  switch (value) {
    case -1: path += "a";
    case 0: path += "b"; break;
    default: path += "c";
    case 2: path += "d"; break;
    case 2: path += "e";
    case 3: path += "f";
  }
  return path;
}
print([-1, 0, -0, 1, 2, 0.5 * 4, 2.5, 3, "3", 3n, NaN, 2 ** 32 + 3].map(classify));
// expect: ab,b,b,cd,d,d,cd,f,cd,cd,cd,cd
