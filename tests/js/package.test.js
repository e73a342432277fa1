/* global Buffer, process, TextEncoder, URL */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { reflect, translate, validate } from "krait";
import { spirvToWgsl } from "krait/spirv-to-wgsl";

const project = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const native = resolve(process.env.KRAIT_BUILD ?? project("build"), "krait");
const blur = readFileSync(project("examples/blur.wgsl"), "utf8");

test("each target is what the native command writes", () => {
  for (const path of ["examples/blur.wgsl", "examples/web/rings.frag"].map(project)) {
    for (const target of ["spv", "spvasm", "wgsl", "msl", "hlsl", "glsl", "json", "h", "ron"]) {
      const { code } = translate(readFileSync(path), target, { fileName: path });
      const wanted = execFileSync(native, [path, "--output-kind", target, "-"]);
      assert.deepEqual(Buffer.from(target === "spv" ? code.buffer : code), wanted, target);
    }
  }
});

test("options reach the output, and the result names its entry points", () => {
  const options = { override: { radius: 11 }, bindingMap: { "0:1": "0:5" }, reflect: true };
  const result = translate(blur, "msl", options);
  assert.match(result.code, /texture\(5\)/);
  assert.equal(result.reflection.overrides[0].value, 11);
  const [entry] = result.entryPoints;
  assert.deepEqual([entry.sourceName, entry.stage, entry.workgroupSize], ["main", "compute", [64, 1, 1]]);
  assert.match(result.code, new RegExp(`kernel void ${entry.name}\\(`));
});

test("an error is a value that marks its place in the string", () => {
  const source = "\uFEFF// 🐍\r\nfn f() { let é = missing; }";
  const result = validate(source, { fileName: "a.wgsl" });
  const [{ utf16Offset, utf16Length, line, severity }] = result.diagnostics;
  assert.deepEqual([result.ok, line, severity], [false, 2, "error"]);
  assert.equal(source.slice(utf16Offset, utf16Offset + utf16Length), "missing");
  assert.match(result.message, /a\.wgsl:2/);
});

test("the module outlives every kind of failure", () => {
  const wanted = translate(blur, "wgsl").code;
  const include = () => { throw new Error("no such disk"); };
  const failures = [
    [() => translate(blur, "pdf"), /takes one of/],
    [() => translate(blur, "spv", { entryPont: "a" }), /did you mean entry-point/],
    [() => translate(blur, "spv", { entryPoint: "other" }), /other/],
    [() => validate('#include "a"', { shaderStage: "compute", include }), /no such disk/],
    [() => validate(`const a = ${"(".repeat(100_000)}`), /nest/],
    [() => validate(new Uint32Array([0x07230203, 1])), /SPIR-V/],
  ];
  for (const [fail, cause] of failures) {
    const result = fail();
    assert.equal(result.ok, false);
    assert.match(result.message, cause);
    assert.equal(translate(blur, "wgsl").code, wanted);
  }
});

test("GLSL gets its includes, macros and other stage", () => {
  const head = "#version 300 es\nprecision highp float;\n";
  const vertex = `${head}out vec2 uv; void main() { uv = vec2(1); gl_Position = vec4(0); }`;
  const fragment = `${head}#include "tint"\nin vec2 uv; out vec4 c; void main() { c = TINT; }`;
  const result = reflect(fragment, {
    fileName: "a.frag",
    defines: { REST: "0.5, 1.0" },
    include: (name) => ({ name, source: "#define TINT vec4(uv, REST)" }),
    link: { name: "a.vert", source: vertex },
  });
  assert.equal(result.message, "");
  assert.deepEqual(result.reflection.entry_points.map(({ stage }) => stage).sort(), ["fragment", "vertex"]);
});

test("a large source makes the memory grow", () => {
  const source = new TextEncoder().encode(`\uFEFF${"// padding\n".repeat(1_000_000)}${blur}`);
  assert.match(translate(source, "wgsl").code, /textureStore/);
});

test("calls reuse their memory", () => {
  const source = `${blur}//${"-".repeat(1_000_000)}`;
  const before = process.memoryUsage().rss;
  for (let call = 0; call < 200; call++) assert.ok(validate(source, { override: { radius: call } }).ok);
  assert.ok(process.memoryUsage().rss - before < 100_000_000);
});

test("the small build agrees with the whole", () => {
  const { code } = translate(blur, "spv");
  assert.match(spirvToWgsl(code).code, /workgroupBarrier/);
  assert.equal(spirvToWgsl(code).code, translate(code, "wgsl").code);
  assert.equal(spirvToWgsl(code, { reflect: true }).ok, false);
});

test("the small build folds transcendentals as the whole does", () => {
  const numbers = ["0", "1", "-1", "0x1p+128", "1e-40", "1e30", "4097", "2"];
  for (let step = 1; step < 40; step++) numbers.push(`${step ** 3 / 997}`);
  const unary = "Acos Acosh Asin Asinh Atan Atanh Cos Cosh Exp Exp2 Log Log2 Sin Sinh Tan Tanh".split(" ");
  const calls = numbers.flatMap((_, x) => [
    ...unary.map((name) => `${name} %n${x}`),
    ...[3, 7, 20].flatMap((y) => [`Pow %n${x} %n${y}`, `Atan2 %n${x} %n${y}`]),
  ]);
  const { code } = translate(`OpCapability Shader
    %std = OpExtInstImport "GLSL.std.450"
    OpMemoryModel Logical GLSL450
    OpEntryPoint Fragment %main "main" %out
    OpExecutionMode %main OriginUpperLeft
    OpDecorate %out Location 0
    %void = OpTypeVoid
    %signature = OpTypeFunction %void
    %float = OpTypeFloat 32
    %pointer = OpTypePointer Output %float
    %out = OpVariable %pointer Output
    ${numbers.map((text, x) => `%n${x} = OpConstant %float ${text}`).join("\n")}
    %main = OpFunction %void None %signature
    %start = OpLabel
    ${calls.map((call, x) => `%r${x} = OpExtInst %float %std ${call}\nOpStore %out %r${x}`).join("\n")}
    OpReturn
    OpFunctionEnd`, "spv", { inputKind: "spvasm" });
  assert.match(spirvToWgsl(code).code, /1\.1752012/, "sinh(1)");
  assert.equal(spirvToWgsl(code).code, translate(code, "wgsl").code);
});

test("the small build stays small", () => {
  const { size } = statSync(project("js/dist/spirv-to-wgsl.wasm"));
  assert.ok(size <= 350_000, `${size} bytes`);
});

test("numbers and messages are the native command's", () => {
  const run = (input, ...flags) =>
    spawnSync(native, ["--stdin-file-path=a.wgsl", ...flags], { input, encoding: "utf8" });
  // The first two are halfway between decimals of 17 digits.
  const doubles = ["0x1p-25", "0x3p-25", "5e-324", "1.7976931348623157e308", "0.1234567890123456789012"];
  const source = doubles.map((text, index) => `fn f${index}() -> f64 { return ${text}; }`).join("");
  assert.equal(translate(source, "wgsl", { dialect: "wgpu" }).code,
    run(source, "--dialect=wgpu", "--output-kind=wgsl", "-").stdout);
  const faults = [
    "const a = -9223372036854775807 - 2;", "const a = 4294967295u << 33;", "fn \u0007() {}",
    `${"\n".repeat(120)}const ${"long".repeat(90)} = é;`, "const a: f32 = 1e39;",
  ];
  for (const fault of faults)
    assert.equal(validate(fault, { fileName: "a.wgsl" }).message, run(fault).stderr);
});

test("a reflection comes with each warning once", () => {
  const source = "diagnostic(warning, derivative_uniformity);" +
    "@fragment fn main(@location(0) x: f32) { if x > 0 { _ = dpdx(x); } }";
  const { message, diagnostics } = validate(source);
  assert.match(message, /warning/);
  for (const result of [reflect(source), translate(source, "msl", { reflect: true })]) {
    assert.deepEqual([result.message, result.diagnostics], [message, diagnostics]);
    assert.equal(result.reflection.entry_points[0].stage, "fragment");
  }
  assert.match(translate(source, "msl", { reflect: true, entryPoint: "other" }).message, /other/);
  assert.match(translate("fn", "msl", { reflect: true }).message, /error/);
});

test("every option in the types is one of the command's", () => {
  const { properties } = JSON.parse(execFileSync(native, ["--print-config-schema"]));
  const [declared] = /interface Options \{.*?\n\}/s.exec(readFileSync(project("js/index.d.ts"), "utf8"));
  const flags = [...declared.matchAll(/^ {2}(\w+)\?/gm)].map(([, name]) =>
    name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`));
  assert.deepEqual(flags.filter((flag) => !(flag in properties)), ["file-name", "reflect", "include"]);
});

test("the bin is the command", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "krait-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const run = (...flags) => spawnSync(project("js/command.js"), flags, { cwd, encoding: "utf8" });
  writeFileSync(join(cwd, "a.wgsl"), blur);
  writeFileSync(join(cwd, "a.hlsl"), "older");
  assert.equal(run("a.wgsl", "a.hlsl").stderr, "");
  assert.equal(readFileSync(join(cwd, "a.hlsl"), "utf8"), translate(blur, "hlsl").code);
  const { status, stderr } = run("absent.wgsl");
  assert.equal(status, 1);
  assert.match(stderr, /cannot read 'absent.wgsl'/);
});
