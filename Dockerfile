# The runtime image needs a C library at least as new as the build image's.
ARG BUILD_IMAGE=docker.io/library/rust:1.95-slim-bookworm
ARG RUNTIME_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --bin siembra

FROM ${RUNTIME_IMAGE}
# A new named volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 /data
COPY --from=build /src/target/release/siembra /usr/local/bin/siembra
COPY LICENSE /usr/share/doc/siembra/LICENSE
USER 10001:10001
WORKDIR /data
ENV SIEMBRA_DATABASE=/data/siembra.db
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD ["siembra", "health"]
ENTRYPOINT ["siembra"]
