// Short names for the types that `npm run types` generates from openapi/v1.json.
declare namespace V1 {
  type Schemas = import("../../openapi/v1.js").components["schemas"];
  type Paths = import("../../openapi/v1.js").paths;

  type Room = Schemas["Room"];
  type Player = Schemas["Player"];
  type Helper = Schemas["Helper"];
  type TurnTimer = Schemas["TurnTimer"];
  type WhoIsHere = Schemas["WhoIsHere"];
  type Entry = Schemas["Entry"];
  type Reply = Schemas["Reply"];
  type PrizeChange = Schemas["PrizeChange"];
  type ScoredRoll = Schemas["ScoredRoll"];
  type StoryLine = Schemas["StoryLine"];
  type StoryPage = Schemas["StoryPage"];
  type Forecast = Schemas["Forecast"];
  type Problem = Schemas["Problem"];
  type Rulebook = Schemas["Rulebook"];
  type HouseRule = Schemas["HouseRule"];
  type Judgement = Schemas["Judgement"];
  type Rulesets = Paths["/v1/rulesets"]["get"]["responses"][200]["content"]["application/json"];

  type Banquet = Schemas["Banquet"];
  type BanquetEntry = Schemas["BanquetEntry"];
  type BanquetReply = Schemas["BanquetReply"];
  type BanquetTable = Schemas["Table"];
  type TableDetail = Schemas["TableCard"];
  type Guest = Schemas["Guest"];
  type Roster = Schemas["RosterReply"];

  type Ruleset = Rulesets["rulesets"][number];
  type Rules = Room["rules"];
  type Hand = Rulebook["hands"][number]["id"];
  type TopHand = Rules["top_order"][number];
  type Prize = Rulebook["prizes"][number]["id"];
}
