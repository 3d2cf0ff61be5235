const url = require("url");
const base = "http://u:p@example.com:8080/a/b/c?q#f";
for (const each of [
  "",
  "d",
  "../../../d",
  "/d/./e/..",
  "?x y",
  "#`",
  "//other",
  "\\\\other\\p",
  "http:d",
  "https:d",
  "HTTP://EX.com:80/%2e%2E/é ^|",
  " \thttp://a/\n ",
  "file:///C|/../x",
  "file://localhost/a b",
  "file:a",
  "mailto:A@b c",
  "git+ssh://Host:22",
  "x:/..//p",
  "http://0x7f.1/",
  "http://[0:0:1:0:0:0:1.2.3.4]:1/",
  "http://Bücher.例え/",
  "http://a@b@c/",
  "data:text/plain,a b?c d",
  "http://",
  "http://a b/",
  "http://a:65536/",
  "http://1.2.3.256/",
  "http://[1::2::3]/",
])
  console.log(URL.canParse(each, base) ? new URL(each, base).href : "invalid");
const changed = new URL(base);
Object.assign(changed, {
  protocol: "https",
  username: "a:b",
  password: "",
  host: "h:443",
  pathname: "x y/?",
  search: "a=1&b=é",
  hash: "z",
});
changed.searchParams.append("c d", "&");
console.log(changed);
changed.search = "";
console.log(changed.searchParams.size, JSON.stringify(changed));
try {
  new URL("nope");
} catch (error) {
  console.log(error.code, error.message, error.input);
}
const parameters = new URLSearchParams("?b=1+2&a=%41%zz&b=3&c&&=d");
console.log(parameters, parameters.getAll("b"), parameters.get("z"), parameters.has("b", "3"));
parameters.set("b", "~*");
parameters.delete("c");
parameters.sort();
console.log(
  `${parameters}`,
  [...parameters.keys()],
  `${new URLSearchParams({ a: [1, 2] })}`,
  `${new URLSearchParams([["k", "v"]])}`,
);
console.log(
  url.pathToFileURL("/a b/%é#?\\[~]/").href,
  url.fileURLToPath("file:///a%20b/%C3%A9"),
  new URL("../x.js", "file:///a/b/c.js").pathname,
);
for (const each of ["http://a/", "file://host/a", "file:///a%2fb"])
  try {
    url.fileURLToPath(each);
  } catch (error) {
    console.log(error.code);
  }
for (const each of [base, "/p?a=1", "mailto:a@b", "https://A.com", "file:///x y"])
  console.log(JSON.stringify(url.parse(each)));
console.log(
  url.parse("/p?a=1&a=2", true).query,
  url.format({ protocol: "http", hostname: "h", port: 1, pathname: "p", query: { a: [1, "b c"] } }),
  url.format(new URL(base), { auth: false, fragment: false }),
);
console.log(url.resolve("/a/b", "c"), url.resolve("a/b", "c"), url.resolve("http://h/a", "/b"));
const querystring = require("querystring");
console.log(
  querystring.parse("a=1+2&a=%zz&b&__proto__=x"),
  querystring.parse("a:1;b:2", ";", ":"),
  querystring.stringify({ a: [1, "é "], b: null, c: [] }),
);

// expect: http://u:p@example.com:8080/a/b/c?q
// expect: http://u:p@example.com:8080/a/b/d
// expect: http://u:p@example.com:8080/d
// expect: http://u:p@example.com:8080/d/
// expect: http://u:p@example.com:8080/a/b/c?x%20y
// expect: http://u:p@example.com:8080/a/b/c?q#%60
// expect: http://other/
// expect: http://other/p
// expect: http://u:p@example.com:8080/a/b/d
// expect: https://d/
// expect: http://ex.com/%C3%A9%20^|
// expect: http://a/
// expect: file:///C:/x
// expect: file:///a%20b
// expect: file:///a
// expect: mailto:A@b c
// expect: git+ssh://Host:22
// expect: x:/.//p
// expect: http://127.0.0.1/
// expect: http://[0:0:1::102:304]:1/
// expect: http://xn--bcher-kva.xn--r8jz45g/
// expect: http://a%40b@c/
// expect: data:text/plain,a b?c%20d
// expect: invalid
// expect: invalid
// expect: invalid
// expect: invalid
// expect: invalid
// expect: URL {
// expect:   href: 'https://a%3Ab@h/x%20y/%3F?a=1&b=%C3%A9&c+d=%26#z',
// expect:   origin: 'https://h',
// expect:   protocol: 'https:',
// expect:   username: 'a%3Ab',
// expect:   password: '',
// expect:   host: 'h',
// expect:   hostname: 'h',
// expect:   port: '',
// expect:   pathname: '/x%20y/%3F',
// expect:   search: '?a=1&b=%C3%A9&c+d=%26',
// expect:   searchParams: URLSearchParams { 'a' => '1', 'b' => 'é', 'c d' => '&' },
// expect:   hash: '#z'
// expect: }
// expect: 0 "https://a%3Ab@h/x%20y/%3F#z"
// expect: ERR_INVALID_URL Invalid URL nope
// expect: URLSearchParams { 'b' => '1 2', 'a' => 'A%zz', 'b' => '3', 'c' => '', '' => 'd' } [ '1 2', '3' ] null true
// expect: =d&a=A%25zz&b=%7E* [ '', 'a', 'b' ] a=1%2C2 k=v
// expect: file:///a%20b/%25%C3%A9%23%3F%5C%5B%7E%5D/ /a b/é /a/x.js
// expect: ERR_INVALID_URL_SCHEME
// expect: ERR_INVALID_FILE_URL_HOST
// expect: ERR_INVALID_FILE_URL_PATH
// expect: {"protocol":"http:","slashes":true,"auth":"u:p","host":"example.com:8080","port":"8080","hostname":"example.com","hash":"#f","search":"?q","query":"q","pathname":"/a/b/c","path":"/a/b/c?q","href":"http://u:p@example.com:8080/a/b/c?q#f"}
// expect: {"protocol":null,"slashes":null,"auth":null,"host":null,"port":null,"hostname":null,"hash":null,"search":"?a=1","query":"a=1","pathname":"/p","path":"/p?a=1","href":"/p?a=1"}
// expect: {"protocol":"mailto:","slashes":null,"auth":"a","host":"b","port":null,"hostname":"b","hash":null,"search":null,"query":null,"pathname":null,"path":null,"href":"mailto:a@b"}
// expect: {"protocol":"https:","slashes":true,"auth":null,"host":"a.com","port":null,"hostname":"a.com","hash":null,"search":null,"query":null,"pathname":"/","path":"/","href":"https://a.com/"}
// expect: {"protocol":"file:","slashes":true,"auth":null,"host":"","port":null,"hostname":"","hash":null,"search":null,"query":null,"pathname":"/x%20y","path":"/x%20y","href":"file:///x%20y"}
// expect: [Object: null prototype] { a: [ '1', '2' ] } http://h:1/p?a=1&a=b%20c http://example.com:8080/a/b/c?q
// expect: /a/c a/c http://h/b
// expect: [Object: null prototype] {
// expect:   a: [ '1 2', '%zz' ],
// expect:   b: '',
// expect:   ['__proto__']: 'x'
// expect: } [Object: null prototype] { a: '1', b: '2' } a=1&a=%C3%A9%20&b=
