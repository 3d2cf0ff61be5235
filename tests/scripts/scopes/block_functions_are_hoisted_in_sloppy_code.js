(function () {
  print(typeof plain);
  {
    function plain() {}
  }
  print(typeof plain);
})();

(function (parameter) {
  {
    function parameter() {}
    function later() {}
  }
  let later = 1;
  print(parameter, later);
})(0);

(function () {
  try {
    throw 1;
  } catch (caught) {
    if (true) function caught() {}
    print(caught);
  }
  print(typeof caught);
})();

(function () {
  "use strict";
  {
    function inner() {}
  }
  print(typeof inner);
})();

// expect: undefined
// expect: function
// expect: 0 1
// expect: 1
// expect: function
// expect: undefined
