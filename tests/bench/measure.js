/** The value that the given share of the samples do not exceed. */
export const quantile = (samples, share) => samples.toSorted((a, b) => a - b)[Math.ceil(share * samples.length) - 1];

/** A refusal is quick, and must not pass for a fast answer. */
export function answered(answer) {
  if (answer.errors) throw new Error(`The engine refused: ${JSON.stringify(answer.errors)}`);
  return answer;
}

/** The median time of `work`, in milliseconds. `prepare` runs before each sample, untimed, and feeds it. */
export async function medianTime(prepare, work, samples = 9) {
  const times = [];
  for (let sample = 0; sample < samples; sample++) {
    const prepared = await prepare();
    const started = performance.now();
    answered(work(prepared));
    times.push(performance.now() - started);
  }
  return quantile(times, 0.5);
}
