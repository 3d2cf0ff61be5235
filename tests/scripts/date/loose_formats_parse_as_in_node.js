const show = text => print(new Date(text).toJSON());
show("Sun, 05 Jan 2020 10:30:00 GMT"); // expect: 2020-01-05T10:30:00.000Z
show("January 5, 2020 10:30 PM EST"); // expect: 2020-01-06T03:30:00.000Z
show("1/5/99 12:00:01.5 am +0130 (a comment)"); // expect: 1999-01-04T22:30:01.500Z
show("2020-01-05 10:30:00 -01:00"); // expect: 2020-01-05T11:30:00.000Z
show("-000000-01-01T00:00:00Z"); // expect: null
show("5 Jan 2020 tomorrow"); // expect: null
