import { WORKSPACE as workspace } from "../../../fixtures/api";
import { OWNERS_SECRET } from "../columns";
import type { Row, Table } from "../table";

const OWNER_ALONE = "401 404 404 404 404 ok  403 403 403";
const owners: Row = [OWNER_ALONE, "the owner's", (w) => w.autopilot];

// prettier-ignore
export const AUTOPILOTS: Table = {
  //  ano out vie mem adm own dev age oth
  "autopilots.list": [
    ["401 404 no  no  no  yes 403 403 403", "shows the owner's", () => ({ workspace }), OWNERS_SECRET]],
  "autopilots.get": [owners],
  "autopilots.rounds": [owners],
  "autopilots.round": [
    [OWNER_ALONE, "the owner's", (w) => w.round]],
  "autopilots.trend": [owners],
  "autopilots.digests": [owners],
  "autopilots.setTask": [
    [OWNER_ALONE, "the owner's", (w) => ({ ...w.autopilot, task: OWNERS_SECRET })]],
  "autopilots.run": [owners],
  "autopilots.pause": [owners],
  "autopilots.resume": [owners],
};
