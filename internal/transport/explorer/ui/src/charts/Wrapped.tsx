const shortened = (text: string, width: number) => (text.length > width ? `${text.slice(0, width - 1).trim()}…` : text);

/** The content of an SVG `text`: one or two lines of at most `width` characters, centred on its baseline. */
export function Wrapped({ text, width, lines }: { text: string; width: number; lines: 1 | 2 }) {
  const gap = lines === 2 && text.length > width ? text.lastIndexOf(" ", width) : -1;
  if (gap < 0) return <tspan dy="0.35em">{shortened(text, width)}</tspan>;
  return (
    <>
      <tspan dy="-0.2em">{text.slice(0, gap)}</tspan>
      <tspan x={0} dy="1.1em">
        {shortened(text.slice(gap + 1), width)}
      </tspan>
    </>
  );
}
