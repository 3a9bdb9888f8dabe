import assert from "node:assert/strict";
import { test } from "node:test";
import { lines, read, refused, seeded } from "./support.ts";

const at = (hour) => new Date(Date.UTC(2026, 2, 2, hour)).toISOString().slice(0, 19);
const shape = (...given) => {
  const { peak, mean, span } = read("usage", ...given);
  return [peak, mean, span.hours];
};
const JOBS = [
  [7101, 8, 20, 8],
  [7102, 10, 14, 8],
  [7103, 12, 13, 4],
];
/** 96 + 32 + 4 GPU-hours in 12 hours, with all three running at noon. */
const BY_HAND = [20, 11, 12];
const rows = (row) => JOBS.map(([id, start, end, gpus]) => row(id, start, end, gpus));

test("a job list is read in each form that sacct writes", () => {
  const tres = (gpus) => `cpu=64,gres/gpu:h100=${gpus},gres/gpu=${gpus},gres/gpumem=80G,node=1`;
  const plain = rows((id, start, end, gpus) => `${id}|${at(start)}|${at(end)}|${tres(gpus)}`);
  const steps = plain.flatMap((row) => [row, row.replace("|", ".batch|"), row.replace("|", ".0|")]);
  const files = [
    lines("JobID|Start|End|AllocTRES", ...plain, "7104|None|None|", `7105|${at(9)}|${at(10)}|cpu=4`),
    lines("JobID|Start|End|AllocTRES", ...steps),
    lines("JobID|Start|End|AllocTRES", ...plain, plain[0]),
    lines("start,end,gpu_hours", ...rows((_, start, end, gpus) => `${at(start)},${at(end)},${(end - start) * gpus}`)),
    lines(
      "JobID|Start|Elapsed|ReqTRES|AllocTRES",
      ...rows((id, start, end, gpus) => `${id}|${at(start)}|${end - start}:00:00|gres/gpu=99|${tres(gpus)}`),
    ),
    lines(
      "JobID|Start|End|ReqGRES|NNodes",
      ...rows((id, start, end, gpus) => `${id}|${at(start)}|${at(end)}|gpu:v100:4|${gpus / 4}`),
    ),
    lines(
      ...rows((id, start, end, gpus) => `${id}|${at(0)}|${at(start)}|${at(end)}|${end - start}:00:00|${tres(gpus)}`),
    ),
    lines(
      "JobID               Start                 End  AllocTRES",
      "----- ------------------- ------------------- ----------",
      ...rows((id, start, end, gpus) => `${id}  ${at(start)} ${at(end)} gres/gpu=${gpus}`),
    ),
    {
      jobs: rows((job_id, start, end, count) => ({
        job_id,
        time: { start: Date.parse(`${at(start)}Z`) / 1000, end: Date.parse(`${at(end)}Z`) / 1000 },
        tres: {
          allocated: [
            { type: "cpu", name: "", count: 64 },
            { type: "gres", name: "gpu:a100", count },
          ],
        },
      })),
    },
  ];
  for (const file of files) assert.deepEqual(shape(file), BY_HAND, JSON.stringify(file));
});

test("a list spans all its jobs, and one that is still running lasts to the end", () => {
  const file = lines("start,end,gpus", `${at(0)},${at(2)},0`, `${at(4)},Unknown,8`, `${at(6)},${at(8)},4`);
  assert.deepEqual(shape(file), [12, 5, 8]);
});

test("what a job list does not say is asked", () => {
  refused(lines("JobID|Start|End|NCPUS", `7101|${at(0)}|${at(1)}|64`), /no column of GPUs/);
  refused(lines("JobID|Start|End|AllocTRES", `7101|${at(0)}|${at(1)}|cpu=64`), /No job in this list held a GPU/);
  refused(lines("job_id,submit_time,gpus", `1,${at(0)},8`, `2,${at(1)},8`), /each job started/);
  refused(lines("start,end,nodes,gpus", `${at(0)},${at(1)},4,8`), /may be for each node/);
  const pods = lines(
    "num_gpu,gpu_milli,creation_time,scheduled_time,deletion_time",
    "1,500,0,3600,10800",
    "2,1000,0,7200,10800",
  );
  refused(pods, /does not say its unit/);
  assert.deepEqual(shape(pods, { columns: "scheduled_time=start:seconds; deletion_time=end:seconds" }), [2.5, 1.5, 2]);
});

test("the peak and mean of seeded jobs are those of counting hour by hour", () => {
  const random = seeded(5);
  for (let trial = 0; trial < 30; trial++) {
    const jobs = Array.from({ length: 1 + random(40) }, () => [random(100), 1 + random(30), 1 + random(16)]);
    const [first, last] = [
      Math.min(...jobs.map(([start]) => start)),
      Math.max(...jobs.map(([start, hours]) => start + hours)),
    ];
    const held = Array.from({ length: last - first }, (_, hour) =>
      jobs.reduce(
        (sum, [start, hours, gpus]) => sum + (first + hour >= start && first + hour < start + hours ? gpus : 0),
        0,
      ),
    );
    const [peak, mean] = shape(
      lines(
        "start_time,duration_hours,num_gpus",
        ...jobs.map(([start, hours, gpus]) => `${at(start)},${hours},${gpus}`),
      ),
    );
    assert.equal(peak, Math.max(...held));
    assert.ok(Math.abs(mean - held.reduce((sum, gpus) => sum + gpus) / held.length) < 1e-9);
  }
});
