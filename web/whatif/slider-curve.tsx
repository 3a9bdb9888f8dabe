export function SliderCurve(_: { path: string }) {
  return null;
}
