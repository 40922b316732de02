// Starts the game's own Python under Pyodide.

/** Opponents and weights load on first use, which should be part of the start and not of a move. */
const WARM_UP = `
from gin_rummy import new_match, opponent

for name in ("learner", "careful", "sharp", "master"):
    opponent(name)(new_match("warm-up").view())
`;

/** Compiling the modules' source is half of a start, so each device does it once. */
const COMPILE = `
import io, marshal, os, sys, zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source

UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
stdlib_path = next(path for path in sys.path if path.endswith(".zip"))
with open(stdlib_path, "rb") as file:
    stdlib, packages = io.BytesIO(file.read()), io.BytesIO()
with zipfile.ZipFile(stdlib, "a") as in_stdlib, zipfile.ZipFile(packages, "w") as in_packages:
    for name, module in list(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.name == name and (spec.origin or "").endswith(".py"):
            bytecode = UNCHECKED + marshal.dumps(spec.loader.get_code(name))
            if spec.origin.startswith(stdlib_path):
                in_stdlib.writestr(spec.origin.removeprefix(stdlib_path + "/") + "c", bytecode)
            else:
                in_packages.writestr(os.path.relpath(cache_from_source(spec.origin), site), bytecode)
[stdlib.getvalue(), packages.getvalue()]
`;

/**
 * @param {object} parts
 * @param {Promise<import("pyodide").PyodideInterface>} parts.loading
 * @param {Promise<ArrayBuffer>[]} parts.archives
 */
export async function startPython({ loading, archives }) {
  const [pyodide, ...unread] = await Promise.all([loading, ...archives]);
  const site = pyodide.runPython("import sysconfig; site = sysconfig.get_path('purelib'); site");
  // So that `compile` finds most of its work done.
  pyodide.runPython("import sys; sys.dont_write_bytecode = False");
  for (const archive of unread) pyodide.unpackArchive(archive, "zip", { extractDir: site });
  const device = pyodide.pyimport("gin_rummy.local").Device();
  pyodide.runPython(WARM_UP);
  return {
    /** @type {(request: string) => string} JSON, both ways. */
    answer: (request) => device.answer(request),
    /** @type {() => Uint8Array<ArrayBuffer>[]} The standard library with its bytecode, and the packages' bytecode. */
    compile: () => pyodide.runPython(COMPILE).toJs(),
  };
}
