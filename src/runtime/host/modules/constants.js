"use strict";

const { signals } = require("os").constants;

module.exports = { ...signals, ...require("internal/fs/arguments").constants };
