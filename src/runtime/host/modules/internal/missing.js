// Stand-ins for the modules of Node that Glowplug does not provide. They load, and throw when used.
"use strict";

const { defineMissing } = require("internal/lazy");

// An import of a name that is not here would fail before the program starts.
/** @type {Record<string, string>} */
const exportedNames = {
  async_hooks:
    "AsyncLocalStorage createHook executionAsyncId triggerAsyncId executionAsyncResource asyncWrapProviders AsyncResource",
  child_process: "ChildProcess exec execFile execFileSync execSync fork spawn spawnSync",
  cluster:
    "isWorker isMaster isPrimary Worker workers settings SCHED_NONE SCHED_RR schedulingPolicy setupPrimary setupMaster fork disconnect",
  crypto:
    "checkPrime checkPrimeSync createCipheriv createDecipheriv createDiffieHellman createDiffieHellmanGroup createECDH createHash createHmac createPrivateKey createPublicKey createSecretKey createSign createVerify diffieHellman generatePrime generatePrimeSync getCiphers getCipherInfo getCurves getDiffieHellman getHashes hkdf hkdfSync pbkdf2 pbkdf2Sync generateKeyPair generateKeyPairSync generateKey generateKeySync privateDecrypt privateEncrypt publicDecrypt publicEncrypt randomBytes randomFill randomFillSync randomInt randomUUID scrypt scryptSync sign setEngine timingSafeEqual getFips setFips verify hash Certificate Cipher Cipheriv Decipher Decipheriv DiffieHellman DiffieHellmanGroup ECDH Hash Hmac KeyObject Sign Verify X509Certificate secureHeapUsed constants webcrypto subtle getRandomValues",
  dgram: "createSocket Socket",
  dns: "lookup lookupService Resolver getDefaultResultOrder setDefaultResultOrder setServers getServers resolve resolve4 resolve6 resolveAny resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTxt reverse promises",
  "dns/promises":
    "lookup lookupService Resolver getDefaultResultOrder setDefaultResultOrder setServers getServers resolve resolve4 resolve6 resolveAny resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTxt reverse",
  domain: "Domain createDomain create active",
  http: "METHODS STATUS_CODES Agent ClientRequest IncomingMessage OutgoingMessage Server ServerResponse createServer validateHeaderName validateHeaderValue get request setMaxIdleHTTPParsers maxHeaderSize globalAgent",
  http2:
    "connect constants createServer createSecureServer getDefaultSettings getPackedSettings getUnpackedSettings performServerHandshake sensitiveHeaders Http2ServerRequest Http2ServerResponse",
  https: "Agent globalAgent Server createServer get request",
  inspector: "open close url waitForDebugger console Session Network",
  "inspector/promises": "open close url waitForDebugger console Session Network",
  net: "BlockList SocketAddress connect createConnection createServer isIP isIPv4 isIPv6 Server Socket Stream getDefaultAutoSelectFamily setDefaultAutoSelectFamily getDefaultAutoSelectFamilyAttemptTimeout setDefaultAutoSelectFamilyAttemptTimeout",
  punycode: "version ucs2 decode encode toASCII toUnicode",
  querystring: "unescapeBuffer unescape escape stringify encode parse decode",
  repl: "start writer REPLServer REPL_MODE_SLOPPY REPL_MODE_STRICT Recoverable isValidSyntax builtinModules",
  "stream/web":
    "ReadableStream ReadableStreamDefaultReader ReadableStreamBYOBReader ReadableStreamBYOBRequest ReadableByteStreamController ReadableStreamDefaultController TransformStream TransformStreamDefaultController WritableStream WritableStreamDefaultWriter WritableStreamDefaultController ByteLengthQueuingStrategy CountQueuingStrategy TextEncoderStream TextDecoderStream CompressionStream DecompressionStream",
  tls: "CLIENT_RENEG_LIMIT CLIENT_RENEG_WINDOW DEFAULT_CIPHERS DEFAULT_ECDH_CURVE DEFAULT_MIN_VERSION DEFAULT_MAX_VERSION getCiphers rootCertificates convertALPNProtocols checkServerIdentity createSecureContext SecureContext TLSSocket Server createServer connect createSecurePair",
  trace_events: "createTracing getEnabledCategories",
  v8: "cachedDataVersionTag getHeapSnapshot getHeapStatistics getHeapSpaceStatistics getHeapCodeStatistics setFlagsFromString Serializer Deserializer DefaultSerializer DefaultDeserializer deserialize takeCoverage stopCoverage serialize writeHeapSnapshot promiseHooks queryObjects startupSnapshot setHeapSnapshotNearHeapLimit GCProfiler",
  vm: "Script createContext createScript runInContext runInNewContext runInThisContext isContext compileFunction measureMemory constants",
  wasi: "WASI",
  worker_threads:
    "isMainThread MessagePort MessageChannel markAsUntransferable moveMessagePortToContext receiveMessageOnPort resourceLimits postMessageToThread threadId SHARE_ENV Worker parentPort workerData BroadcastChannel setEnvironmentData getEnvironmentData",
  zlib: "crc32 Deflate Inflate Gzip Gunzip DeflateRaw InflateRaw Unzip BrotliCompress BrotliDecompress deflate deflateSync gzip gzipSync deflateRaw deflateRawSync unzip unzipSync inflate inflateSync gunzip gunzipSync inflateRaw inflateRawSync brotliCompress brotliCompressSync brotliDecompress brotliDecompressSync createDeflate createInflate createDeflateRaw createInflateRaw createGzip createGunzip createUnzip createBrotliCompress createBrotliDecompress constants codes",
  test: "skip todo only after afterEach before beforeEach describe it run suite test mock",
  "test/reporters": "dot junit spec tap lcov",
  sea: "isSea getAsset getRawAsset getAssetAsBlob",
  sqlite: "DatabaseSync StatementSync constants backup",
};

/** @type {(owner: string, name: string) => Error} */
const notProvided = (owner, name) =>
  Object.assign(new Error(`Glowplug does not provide ${name} of the module "node:${owner}"`), {
    code: "ERR_NOT_PROVIDED",
  });

// What a program may ask before it decides to use a module.
/** @type {Record<string, object>} */
const facts = {
  cluster: { isPrimary: true, isMaster: true, isWorker: false },
  inspector: { url: () => undefined },
  worker_threads: { isMainThread: true, threadId: 0, parentPort: null, workerData: null },
};

/** @type {(name: string, provided?: object) => object} */
const createModule = (name, provided = { ...facts[name] }) =>
  exportedNames[name] ? defineMissing(provided, name, exportedNames[name]) : provided;

module.exports = { notProvided, createModule };
