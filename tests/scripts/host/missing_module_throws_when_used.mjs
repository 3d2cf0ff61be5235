import { spawn } from "node:child_process";
import http from "http";
class Server extends http.Server {}
console.log(typeof spawn, typeof Server);
spawn("ls");
// expect: function function
// expect error: does not provide spawn of the module "node:child_process"
