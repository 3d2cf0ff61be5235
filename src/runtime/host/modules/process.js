"use strict";
module.exports = require("binding:process");
