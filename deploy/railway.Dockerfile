# The Dockerfile without the line for its volume, which Railway refuses. A test keeps the two alike.
ARG BUILD_IMAGE=rust:1.95-slim-bookworm
# The binary is static, so it needs no base. Name one, such as debian:bookworm-slim, to get a shell.
ARG RUNTIME_IMAGE=scratch

FROM ${BUILD_IMAGE} AS build
ARG CARGO_PROFILE=tuned
# Naming the target keeps this flag from procedural macros, which cannot be static.
ENV RUSTFLAGS="-C target-feature=+crt-static" CARGO_BUILD_TARGET=host-tuple CARGO_INCREMENTAL=0
WORKDIR /src

# The dependencies are built against empty sources, in a layer that only the manifests can outdate.
COPY Cargo.toml Cargo.lock ./
COPY .cargo .cargo
COPY core/Cargo.toml core/
COPY table/Cargo.toml table/
COPY table/wasm/Cargo.toml table/wasm/
COPY bench/Cargo.toml bench/
RUN mkdir core/src table/src server \
    && touch core/src/lib.rs table/src/lib.rs server/lib.rs \
    && echo 'fn main() {}' | tee server/build.rs > server/main.rs \
    && cargo build --locked --profile "$CARGO_PROFILE" --bin siembra

COPY . .
# COPY keeps modification times, so without `touch` Cargo would take the empty build for the newer.
# A new volume takes the mode of /data, which lets any user id start on one.
RUN touch core/src/lib.rs table/src/lib.rs server/lib.rs server/build.rs server/main.rs \
    && cargo build --locked --profile "$CARGO_PROFILE" --bin siembra \
    && install -D target/*/*/siembra /image/usr/local/bin/siembra \
    && install -D -m 644 LICENSE /image/usr/share/doc/siembra/LICENSE \
    && install -D -m 644 /etc/ssl/certs/ca-certificates.crt /image/etc/ssl/certs/ca-certificates.crt \
    && install -d -m 1777 /image/data

FROM ${RUNTIME_IMAGE}
COPY --from=build /image/ /
# SQLite's temporary files go to the volume too, as the root may be read-only.
ENV PATH=/usr/local/bin:/usr/bin:/bin SIEMBRA_DATABASE=/data/siembra.db SQLITE_TMPDIR=/data
USER 10001:10001
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=4s --start-period=10s CMD ["siembra", "health"]
ENTRYPOINT ["siembra"]
