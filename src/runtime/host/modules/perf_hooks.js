"use strict";
module.exports = require("binding:perf_hooks");
