import type { MetadataRoute } from "next";

export default function manifest(): MetadataRoute.Manifest {
  return {
    id: "/",
    name: "Muster",
    short_name: "Muster",
    description: "Where a team and its coding agents work together.",
    start_url: "/",
    display: "standalone",
    background_color: "#f5f5f6",
    theme_color: "#f5f5f6",
    icons: [
      { src: "/icons/192.png", sizes: "192x192", type: "image/png" },
      { src: "/icons/512.png", sizes: "512x512", type: "image/png" },
      { src: "/icons/maskable.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
    ],
  };
}
