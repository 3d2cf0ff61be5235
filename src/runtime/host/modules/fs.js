"use strict";
module.exports = require("binding:fs");
