import assert from "node:assert/strict";
import { test } from "node:test";
import { readNumber, readRange } from "../../pricing/import/number.ts";
import { seeded } from "./support.ts";

test("numbers are read as people type them", () => {
  const cases = Object.entries({
    ...{ "70B": 70e9, "2T": 2e12, "1.5e12": 1.5e12, "$1,200": 1200, "55%": 0.55, "0,12": 0.12, "0,125": 0.125 },
    ...{ "8.2M": 8_200_000, "1,5 k": 1500, "3 billion": 3e9, "1 200,5": 1200.5, "1.234.567": 1234567, ".5": 0.5 },
    ...{ "1'200.50": 1200.5, "12,34,567": 1234567, "\u22123": -3, "-$5": -5, "($5.50)": -5.5, "２．５": 2.5 },
    ...{ "2.50 USD": 2.5, "US$ 3": 3, "5.": 5, "1_000": 1000, "-0": 0, "1E-3": 0.001 },
  });
  for (const [text, value] of cases) assert.equal(readNumber(text).value, value, text);
});

test("what is not one number is an error, never zero", () => {
  const texts = [
    "",
    " ",
    "$",
    "abc",
    "1,2,3",
    "1.2.3",
    "12,34.5",
    "1 2",
    "1e999",
    "0x10",
    "5 apples",
    "10²",
    "1/2",
    "NaN",
  ];
  for (const text of [...texts, "1$2", "5constructor", "--1", "1".repeat(100)]) assert.ok(readNumber(text).error, text);
  for (const text of ["€5", "5 EUR", "£5", "CA$5"]) assert.match(readNumber(text).error, /US dollars/);
});

test("the locale settles 1,234 and nothing else", () => {
  const values = (locale) => ["1,234", "1.234", "1,5", "1.5"].map((text) => readNumber(text, { locale }).value);
  assert.deepEqual(values("en-US"), [1234, 1.234, 1.5, 1.5]);
  assert.deepEqual(values("de-DE"), [1.234, 1234, 1.5, 1.5]);
  assert.deepEqual(values("not a locale"), values("en"));
});

test("the reading shows what was understood", () => {
  const readings = ["70B", "1.5e12", "$1,200", "0,12", "1234567"].map((text) => readNumber(text).reading);
  assert.deepEqual(readings, ["70 billion", "1.5 trillion", "1,200", "0.12", "1,234,567"]);
  assert.match(readNumber("1.234", { locale: "de" }).hint, /1234/);
});

test("a share is typed in percent", () => {
  const share = (text) => readNumber(text, { share: true });
  assert.deepEqual(share("55"), { value: 0.55, reading: "55%" });
  assert.deepEqual([share("55%").value, share("1").value, share("0.7").value], [0.55, 0.01, 0.007]);
  assert.match(share("0.55").hint, /type 55%/);
});

test("ranges share a scale written once", () => {
  const ends = (text, options) => Object.values(readRange(text, options)).slice(0, 2);
  assert.deepEqual(ends("40 to 70"), [40, 70]);
  assert.deepEqual(ends("40-70", { share: true }), [0.4, 0.7]);
  assert.deepEqual(ends("40–70%"), [0.4, 0.7]);
  assert.deepEqual(ends("1..2T"), [1e12, 2e12]);
  assert.deepEqual(ends("500 to 2k"), [500, 2000]);
  assert.deepEqual(ends("1e-3 - 2e-3"), [0.001, 0.002]);
  assert.deepEqual(ends("-5 to -1"), [-5, -1]);
  for (const text of ["70 to 40", "40", "-5", "1e-3", "40 to", "a to b"]) assert.ok(readRange(text).error, text);
});

test("any number reads back from the way that its locale writes it", () => {
  const random = seeded(1);
  for (const locale of ["en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "sv-SE", "pt-BR"]) {
    const format = new Intl.NumberFormat(locale, { maximumFractionDigits: 6 });
    for (let trial = 0; trial < 300; trial++) {
      const value = Number(`${random(2) ? "-" : ""}${1 + random(10 ** (1 + random(9)))}e-${random(6)}`);
      const read = readNumber(format.format(value), { locale });
      assert.equal(read.value, value, `${locale} ${format.format(value)}`);
      assert.equal(readNumber(read.reading, { locale }).value, value, read.reading);
    }
  }
});
