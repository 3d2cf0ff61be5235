const show = (match) => print(JSON.stringify(match));
show(/(z)((a+)?(b+)?(c))*/.exec('zaacbbbcac')); // expect: ["zaacbbbcac","z","ac","a",null,"c"]
show(/(?:(a)x|ay)/.exec('ay')); // expect: ["ay",null]
show(/(?=(a+))a*b\1/.exec('baaabac')); // expect: ["aba","a"]
show(/(?!(a)b)a./.exec('abac')); // expect: ["ac",null]
show(/(?<=(\d+)(\d+))$/.exec('1053')); // expect: ["","1","053"]
show(/(a*)*/.exec('b')); // expect: ["",null]
show(/(?:a|ab){2,3}?c/.exec('aababc')); // expect: ["aababc"]
show(/"(?:\\.|[^"\\])*"/.exec('x "a\\"b" c"')); // expect: ["\"a\\\"b\""]
