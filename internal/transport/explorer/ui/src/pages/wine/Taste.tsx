import { type FragmentOf, graphql } from "../../api/graphql";
import { Gauge } from "../../charts/Gauge";
import { figure, originNames } from "../../format";
import { DescriptorFields, Descriptors } from "../../parts/Descriptors";
import { Panel } from "../../parts/Panel";
import { tasteChoices } from "../browse/choices";

export const TasteFields = graphql(
  `fragment TasteFields on Taste {
    sweetness body tannin acidity oak
    flavours { ...DescriptorFields }
    origins { scale origin }
  }`,
  [DescriptorFields],
);

export function Taste({ taste }: { taste: FragmentOf<typeof TasteFields> }) {
  if (taste.origins.length === 0 && taste.flavours.length === 0) return null;
  return (
    <Panel title="Taste">
      <div className="gauges taste">
        {tasteChoices.map((name) => {
          const value = taste[name];
          const origin = taste.origins.find(({ scale }) => scale === name.toUpperCase())?.origin;
          return (
            value !== null && (
              <Gauge
                key={name}
                name={name}
                reading={`${figure(value * 10, 1)} of 10`}
                hint={origin ? originNames[origin] : ""}
                ends={[0, 1]}
                band={[0, value]}
              />
            )
          );
        })}
      </div>
      <Descriptors descriptors={taste.flavours} />
    </Panel>
  );
}
