throw new Map([["code", [1]]]); // expect error: Uncaught Map(1) { 'code' => [ 1 ] }
