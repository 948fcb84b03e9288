import { request } from "../../api/client";
import { type FragmentOf, graphql } from "../../api/graphql";
import { useChange, useOperation } from "../../api/hooks";
import { Confirm } from "../../parts/Confirm";
import { Panel } from "../../parts/Panel";
import { ActionProblem } from "../../parts/States";
import { Order, OrderFields } from "./Order";
import { Prompt } from "./Prompt";

const ImageFields = graphql(`fragment ImageFields on Image { id hash url width height disclosure prompt { terms } }`);

const PicturesQuery = graphql(
  `query Pictures($wine: ID!) {
    images(wine: $wine, first: 12) { nodes { ...ImageFields } }
    prompts(wine: $wine, first: 6) { nodes { renderings { ...OrderFields } } }
  }`,
  [ImageFields, OrderFields],
);

const Delete = graphql(`mutation DeleteImage($id: ID!) { deleteImage(id: $id) }`);

/** A wine's images, those that are on order, and the prompt from which another can be made. */
export function Pictures({ id }: { id: string }) {
  const { data } = useOperation(
    PicturesQuery,
    { wine: id },
    {
      refetchInterval: ({ state }) =>
        state.data?.prompts.nodes.some(({ renderings }) => renderings.some((each) => each.state === "PENDING")) && 1000,
    },
  );
  // Two prompts can give the very same poster.
  const files = Map.groupBy(data?.images.nodes ?? [], ({ hash }) => hash);
  return (
    <Panel title="Pictured" hint="An image prompt, written from its descriptors.">
      {[...files].map(([hash, copies]) => (
        <Picture key={hash} copies={copies} />
      ))}
      <Prompt wine={id} />
      {data?.prompts.nodes
        .flatMap(({ renderings }) => renderings)
        .map((order) => (
          <Order key={order.id} order={order} />
        ))}
    </Panel>
  );
}

function Picture({ copies }: { copies: FragmentOf<typeof ImageFields>[] }) {
  const remove = useChange((ids: string[]) => Promise.all(ids.map((id) => request(Delete, { id }))));
  const [image] = copies;
  if (!image) return null;
  return (
    <div className="picture stack tight">
      <figure>
        <img
          src={image.url}
          width={image.width}
          height={image.height}
          alt={`Evokes ${image.prompt.terms.join(", ")}`}
        />
        <figcaption className="hint">{image.disclosure}</figcaption>
      </figure>
      <div className="row">
        <Confirm
          label="Delete"
          consequence="This deletes the image and its file."
          confirmation="Delete the image"
          onConfirm={() => remove.mutate(copies.map(({ id }) => id))}
        />
      </div>
      <ActionProblem action={remove} />
    </div>
  );
}
