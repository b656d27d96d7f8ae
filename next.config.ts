import type { NextConfig } from "next";

interface WebpackConfig {
  module: { rules: unknown[] };
}

const config: NextConfig = {
  poweredByHeader: false,
  // `npm run lint` checks types for the whole project.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    optimizePackageImports: ["radix-ui"],
    // Pages hold no data of their own, so one that has been visited never needs fetching again.
    staleTimes: { dynamic: 86_400, static: 86_400 },
  },
  webpack(webpack: WebpackConfig): WebpackConfig {
    // Lets the browser take the protocol's constants without its schemas, and so without Zod.
    webpack.module.rules.push({ test: /connector[\\/]protocol[\\/]/, sideEffects: false });
    return webpack;
  },
};

export default config;
