"use strict";
module.exports = require("binding:console");
