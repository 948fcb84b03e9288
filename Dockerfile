# UNBUILT: this file has not yet been run through Docker.
# The image holds winegraph alone, without Java or the neural worker, so it needs WINEGRAPH_NEO4J_URI.

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -ldflags=-s -o /out/winegraph ./cmd/winegraph \
    && mkdir /out/data

FROM gcr.io/distroless/static-debian13:nonroot
COPY --from=build /out/winegraph /usr/local/bin/winegraph
COPY --from=build --chown=nonroot:nonroot /out/data /data
ENV WINEGRAPH_DATA=/data WINEGRAPH_LISTEN=0.0.0.0:8080 WINEGRAPH_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["winegraph"]
CMD ["serve"]
