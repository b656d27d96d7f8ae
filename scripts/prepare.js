import process from "node:process";
import { bootstrap } from "./bootstrap.js";

bootstrap(process.argv.slice(2));
