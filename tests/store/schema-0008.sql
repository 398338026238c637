-- Written by tests/store/write_fixture.py, against localhub and a scripted model. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE acts (
	subject TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	act TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	outcome TEXT, 
	PRIMARY KEY (subject, "key")
);
INSERT INTO "acts" VALUES('subject-900100200-1','text:059b2f06-fad3-4eb6-ab60-c05b7cfb799b','{"key":"text:059b2f06-fad3-4eb6-ab60-c05b7cfb799b","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798517173.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851717369621658323e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','label:LE_MzAwMDAwMDAwOA','{"key":"label:LE_MzAwMDAwMDAwOA","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798517173.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851717379701161385e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','chat:f72f650d9dd13fe197fac8950afec27f','{"key":"chat:f72f650d9dd13fe197fac8950afec27f","via":"chat","verb":"reject","words":[],"login":"(telegram 7000000001)","at":1798517175.3504703,"comment_id":null,"sha":null,"round_id":null,"offer":{"at":1798517174.7096193,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',1.79851717535057902333e+09,'{"accepted":true,"message":"Plan 1 is rejected. The run is paused. Comment `/jkz plan FEEDBACK` on the issue to have it revised.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:000','{"key":"comment:3000000034:000","via":"comment","verb":"dismiss","words":["M1","The","caller","appends","a","sentinel:","größer","100%","🙂"],"login":"admin","at":1798517177.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79851717725442099577e+09,'{"accepted":true,"message":"M1 is dismissed for this pull request.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:001','{"key":"comment:3000000034:001","via":"comment","verb":"approve","words":[],"login":"admin","at":1798517177.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79851717725485372545e+09,'{"accepted":true,"message":"Approved `17e7821`.","round_id":"7aeb1308357d66be02f1405a0f2dd5ed","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:002','{"key":"comment:3000000034:002","via":"comment","verb":"budget","words":["$30"],"login":"admin","at":1798517177.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79851717725501561171e+09,'{"accepted":true,"message":"The ceiling here is now $30.00, or 5,000,000 tokens where the price is unknown.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000042:000','{"key":"comment:3000000042:000","via":"comment","verb":"threads","words":[],"login":"admin","at":1798517177.0,"comment_id":3000000042,"sha":null,"round_id":null,"offer":null}',1.79851717763251113891e+09,'{"accepted":true,"message":"","round_id":"624b6fb85c5181be2305ace68b5a7a5f","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','text:b309db07-890f-4174-b4f1-534a3fa10596','{"key":"text:b309db07-890f-4174-b4f1-534a3fa10596","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798517178.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851717819740653035e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','label:LE_MzAwMDAwMDA1MA','{"key":"label:LE_MzAwMDAwMDA1MA","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798517178.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851717821551299091e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','comment:3000000060:000','{"key":"comment:3000000060:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798517179.0,"comment_id":3000000060,"sha":null,"round_id":null,"offer":null}',1.79851717912366724011e+09,'{"accepted":true,"message":"Plan 1 is approved.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-5','comment:3000000076:000','{"key":"comment:3000000076:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798517181.0,"comment_id":3000000076,"sha":null,"round_id":null,"offer":null}',1.79851718115386414531e+09,'{"accepted":true,"message":"Approved `51e70e1`.","round_id":"76fe2bdcf7a7977a85842d3224507e40","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','text:e3be4259-ddd0-4acd-9331-3cc53bdf3223','{"key":"text:e3be4259-ddd0-4acd-9331-3cc53bdf3223","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798517181.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851718200192165373e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','label:LE_MzAwMDAwMDA4NQ','{"key":"label:LE_MzAwMDAwMDA4NQ","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798517181.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.7985171820309557915e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','comment:3000000092:000','{"key":"comment:3000000092:000","via":"comment","verb":"stop","words":[],"login":"writer","at":1798517182.0,"comment_id":3000000092,"sha":null,"round_id":null,"offer":null}',1.79851718279152417178e+09,'{"accepted":true,"message":"The run is stopped. `/jkz resume` takes it up.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-9','comment:3000000115:000','{"key":"comment:3000000115:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798517186.0,"comment_id":3000000115,"sha":null,"round_id":null,"offer":null}',1.79851718678856277466e+09,'{"accepted":true,"message":"The approval of `a2bfe5e` is recorded. It counts once it is confirmed with the passphrase, on the page that the check links to or with `jkz gate approve`.","round_id":"283b0c54710be0aece6c3af5b4002aa6","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-10','comment:3000000125:000','{"key":"comment:3000000125:000","via":"comment","verb":"status","words":[],"login":"writer","at":1798517204.0,"comment_id":3000000125,"sha":null,"round_id":null,"offer":null}',1.79851721142639732354e+09,'{"accepted":true,"message":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.","round_id":null,"head":null,"base_ref":null}');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE alerts (
	"key" TEXT NOT NULL, 
	alert TEXT NOT NULL, 
	raised_at DOUBLE NOT NULL, 
	told_at DOUBLE NOT NULL, 
	cleared_at DOUBLE, 
	PRIMARY KEY ("key")
);
INSERT INTO "alerts" VALUES('blocked issues:900100200:1','{"key":"blocked issues:900100200:1","check":"blocked issues","level":"notice","text":"acme/shop#1 \"Total the cart\" has been blocked for 1 minute: Paused on request.","remedy":"Mend the cause and comment `/jkz resume` on the issue, or end the run with `/jkz stop`.","repository_id":900100200,"number":1}',1.79851717620427203176e+09,1.79851717620427203176e+09,NULL);
INSERT INTO "alerts" VALUES('agent errors:service:127.0.0.1:44821/a281','{"key":"agent errors:service:127.0.0.1:44821/a281","check":"agent errors","level":"warning","text":"3 calls to 127.0.0.1:44821/a281 failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null}',1.79851720889982867246e+09,1.79851720889982867246e+09,NULL);
INSERT INTO "alerts" VALUES('agent errors:900100200:10','{"key":"agent errors:900100200:10","check":"agent errors","level":"warning","text":"The review job of acme/shop#10 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":10}',1.79851720889982867246e+09,1.79851720889982867246e+09,NULL);
CREATE TABLE archives (
	run_id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (run_id)
);
INSERT INTO "archives" VALUES('bc4c6d9263548a62e634fb73b533b9cf',X'1F8B0800BD31336B02FFED596D6FDB3812FE2B3CF74BB7755CBDBF18CD5EBD89B335D64D72B1D3C3A10E1A8A1CD9DCC89456A2E2CD15F9EF37A49CC48E92C515E8DD6E01170890909C1972E679E645FDF4A54355A74FEC308E7C3BB4C3A8E7854EE8865DD229F30C70ABC3325A55221550767075095545E766637F7F9F8C2693F321C1DF66F26D2D5559570AF89EEF503789699030C613CBE73FCEE4345734236A0184D152CDE44C0E38277561968A5230A87AA8E3CD1F2A99496D7332FAF978309EB4AC526685E0582E75431AA47E80025F6692CC3AA9C8A09AE1953F5D74CD42466FA0DC5AE15089B9FCBCCA4BBEB5CEF26591092A19B4F72A607529D44D7B4795E25AD0EC29751C3E2759CEAECCB2D5AC52C6A050C6084385500ABAB17BAF249CC9DB6D17B55EAC234465B5C2586180BEACEF0FBFE32DB506BC339AE1B4E4333CA977652A38A0E1667721E68B66A7045AE552C879B331C52089AAAA8154F4A622AB055544E5842DA89C436FD6B9ED18C0D4927F165C9B765DEE3A716C630063487CCB653C88E33066903A3C4A983ECF6896DD1D8798FB61E03A114B2DCAB8E731DF721001616225BE67756EBBA40DD5C877DD387237B04A4BB6400732F50454CF86A72793D1F4E4EC5F64743C999E9D1F4C4727C76B189D1A04125AE23B2581BACC351C1BBCFD19183F1A8D876D8487290BC3344D6D16588EE3533CDE9B0BB5A89337BF5EFDBB77B3CC66F26C3838FC30EC2DF9B6A596680B2A15CB0B8303FD7BBD5CD2728D19FD086A9E840FC1C0332A31F8FAA94255F8034B7C96414D06A9FA9CD7CA407ED63914A813AFA0B72F6EBB067E5054EBDD7F6AA8934BA3E9A5D1F2C36517A125D88250CEABC78EEB5C74B7B88CD72CA85AAC71BDC88B37FA8ABDE2A6B90B654AE4B2D965086705CD7A5197455EC103AECDC39015E635E6361AD0C65829AAAB3BFE3ECF537CCB7495378E20E81FD768F3D63E0AEF6EAEA052776F1F345657183BA2EE64EF0E7260A2C2BB6F58FEAD46E187A516DD423B653C64344E204D5CDBB65D3B8A023F7083388983207E443787060E120C0297A7DC03249A0B2E4008294B38E0F127E916A3523FDEA25BCD85CACBEF9D6CA7E3C171CB64EABB1CDC98F32874233708F1F48B1764624822FF2B4A482331464E10CD09B94187666BA2D9D0D53EC0140FE54C7E2D251A35478612B20139D964429F3C07F04672700F68720F68F9C7586E04A706CBF219186F79BDE5C756E2B986920BA61A469E0E269386A8A9901C0BD0060B32B1148ADEF360D679A2F07C25136C8BFB905A9CC5764043CBF3429F79D4F1A314EF9AB8C1334C88A3C8769DCD26A92EE98E093B267C15131E8AFDF1E1E8F8E709999E90B3F3F1909CB483E0A134E3D48E9893506A3114FE74B1ADBF75A4C5B4B2CEB619B5C4A60EF8B7292A5E4A391690D0891C46BD807A3163816D05CCF54307BBC0A7A814630F1739B1B7C1A4A4161987EF9E4983D3D3B3938FC3C31DA5FEDCE282038FAAD7E5E2E0E4C3E978381D36F565ABC7FD80D86D027F37D2349D188E716ABB152BF35C7D66B46E5A485967598B3816776DE6591EF7A88B9D5560816D53DBB7AD903938113D1E7EA2C4B3E3C84AA3248E12B03DDB4958000E3814671F3BB69F204E64F5903DAE6B6DD6A05F6B8E64F986BC393A39385F1F9B2E44B5F60D0E8208CFA49E9354FCDE23477996E52BE3BB128ABCC4B0109C7FE773287111DD325F984D092BA2C7DF3EE13968181389627371DDF81D25160A355475A6FEAE912509ADAE6672B500DC2ED7A444AF6BF3252CF36BB493972497D98DD9AC6E9685CA976421384EB41AD80F82155D024929AAD6A254C80AE5F01112D06A92E3142FE7440F135D8DC807A3483C218B7ACD431CC4AFD02866C31CBDA56F9F52913DB8EBF47C3C4667FFE37C3899B6B34D9450D7026E07AECF43DF7E32DBBCFDDBDE1EC149AE5FD6B29F308F053C7650C08BB061C76EDD4B93D04D70EA4510A5646F0F951C6438CC54E485D72303B244FF666455E64A3BF53E62DD8644B4284AE3B622C387D93D72B932BCBC244892266E3A10B5342F6A3102D75EBDFA88344E0533A4E8BF7A855E90A8BE129AE5978528000B0CF4AEF5A99B4B1D2A992B528132E26FAB3AF9F1A726BFF7C9E53AD35FF6C8415EA93EA9E5153A154387FE25B663615EB80259F5DEBED1728FF26EDB9D4D10C6A3E35F30EB3629DFFB7F27FD9F4ECEA764FA7EB891F53799B3A215D1AF56242D11AADAC0769D4800B9749F948986AAC21F0D45934D81F7C8FB3CE31B812174AE01AD90517D14D11336A258676C9373739DFFB52AA1C4DC84AD01335E4A177F0D7CC3E775B76D0840AA5C2F26B0A0D702D9D1482059EE09651024F3E68FE6C310B2153B0989B1EB9133A06CA155DF930F502B452C68052B7AB346468F1CE606212560E593EBEF4A77FAF51CCC1B9667EB3AD745F7297D5BC365211B3F20EA67B2798559876BA30B4A785056606A419724A02B556F57A5FF128DEFE9D970EFE3603C3A1C4C310607EF8707BFB43F7A4162A7D4B69DC84E9813A5FAB3EE310249C32BD545F791B1278E37C60E4747472DE5818355D90983C08FB049E580A7F730076F7A90BC44BF03FF6126DFBD237B56D722AFEDAE4FDEBD9BC9D7D8F092CD50F5718DE03FBAD45126FBC45A2FE8942674984BCDD99719C8B5C4BDC886D8EBFDC68D9FC445CFC4797DA4045597727D6AFBD5AD77FC8FA7EC200527E12C0D69188721C52EDE73B8EB389E6F85E0598F3A1C1CAFE3240AF05E3EA3C012CC9C168B19F76D4812EA3FD7E1449E15069BFF158179AE00F68DE7EC5D97B3EB72765DCEAECBD97539BB2E67D7E57C5F5DCE5FFD0BEAD7B54996C522E01105EE7A76806997BB69EC07E0BA5E04BE9D766E2FFE03F191BF3DB1210000');
CREATE TABLE arrivals (
	subject TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	arrival TEXT NOT NULL, 
	PRIMARY KEY (subject, id)
);
INSERT INTO "arrivals" VALUES('subject-900100200-5',3000000078,'{"id":3000000078,"kind":"merge","branch":"main","before":"1caccf1901226b650098dc1cb78c70a08c60672f","sha":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","login":"writer","on_bypass":"revert"}');
INSERT INTO "arrivals" VALUES('subject-900100200-7',3000000101,'{"id":3000000101,"kind":"merge","branch":"main","before":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","sha":"89637bed6b46f118d4d194fbd5d99e849270cdc7","login":"admin","on_bypass":"revert"}');
CREATE TABLE audit (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	kind TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	repository_id BIGINT, 
	number INTEGER, 
	sha TEXT, 
	login TEXT, 
	PRIMARY KEY ("key")
);
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:000',1.79851717729971313473e+09,'dismissal','M1 The caller appends a sentinel: größer 100% 🙂',900100200,2,'17e782130e18d98185b04746b7844126026c4f69','admin');
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:001',1.7985171773224685192e+09,'approval','by comment',900100200,2,'17e782130e18d98185b04746b7844126026c4f69','admin');
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:002',1.79851717733955240247e+09,'budget','$30.00, or 5,000,000 tokens where the price is unknown',900100200,2,NULL,'admin');
INSERT INTO "audit" VALUES('subject-900100200-5:comment:3000000076:000',1.79851718121894097327e+09,'approval','by comment',900100200,5,'51e70e1d014d1f36d122c3e9dec03dd158afee8a','admin');
INSERT INTO "audit" VALUES('subject-900100200-7:bypass:3000000101',1.7985171842047066688e+09,'bypass','merge into main',900100200,7,'89637bed6b46f118d4d194fbd5d99e849270cdc7','admin');
INSERT INTO "audit" VALUES('a07a7f9403137292da2e363413c908468e1559cb4b58d1b3a8c23962b6da8ee4',1.79851718431516265864e+09,'revert','opened as #8',900100200,7,'39c7b4bbb5ceec3292469919f3240a641797631a',NULL);
INSERT INTO "audit" VALUES('e4e7c9bfd2a66b2f2b02797b98a41e022bf459ca16d88a59a4b065feb186075f',1.79851718555101680761e+09,'passphrase','set',NULL,NULL,NULL,NULL);
INSERT INTO "audit" VALUES('subject-900100200-9:comment:3000000115:000',1.79851718684539937974e+09,'approval','by comment, awaiting the passphrase',900100200,9,'a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022','admin');
INSERT INTO "audit" VALUES('confirmation:293220ff7f7e8988cdbfe0f52123edd2',1.79851718916703510282e+09,'confirmation','approval, in the shell',900100200,9,'a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022','admin');
CREATE TABLE breakers (
	service TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	open_until DOUBLE, 
	PRIMARY KEY (service)
);
INSERT INTO "breakers" VALUES('127.0.0.1:44821/a281',3,'The model is unavailable (HTTP 500). It said: "A scripted failure."',1.79851750394793105129e+09);
CREATE TABLE buttons (
	token TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	button TEXT NOT NULL, 
	pressed_at DOUBLE, 
	PRIMARY KEY (token)
);
INSERT INTO "buttons" VALUES('b7ff26e7600a4e74416d5c7cfe4a3c9e',1.79851717533524775504e+09,'{"verb":"build","repository_id":900100200,"issue":1,"offer":{"at":1798517174.7096193,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',NULL);
INSERT INTO "buttons" VALUES('f72f650d9dd13fe197fac8950afec27f',1.79851717533648705485e+09,'{"verb":"reject","repository_id":900100200,"issue":1,"offer":{"at":1798517174.7096193,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',1.79851717534855985638e+09);
INSERT INTO "buttons" VALUES('ca91652100e9305c8047a09477fc7b6f',1.79851717533691811564e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798517174.7096193,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',NULL);
INSERT INTO "buttons" VALUES('b9677746c94f43f0c330622c83ffe57e',1.79851717635806441306e+09,'{"verb":"resume","repository_id":900100200,"issue":1,"offer":{"at":1798517175.4009142,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('ba7a6354eb8982c70a39e59bdb48d594',1.79851717635851836209e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798517175.4009142,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('5764638a03fc0b0bb9f67c314563104e',1.79851717637546634678e+09,'{"verb":"resume","repository_id":900100200,"issue":1,"offer":{"at":1798517176.2839627,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('bff360f511887b64ffe0a1f3a400b469',1.79851717637593960762e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798517176.2839627,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
CREATE TABLE calls (
	id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	repository_id BIGINT NOT NULL, 
	seconds DOUBLE NOT NULL, 
	subject TEXT NOT NULL, 
	round_id TEXT NOT NULL, 
	phase TEXT NOT NULL, 
	role TEXT NOT NULL, 
	backend TEXT NOT NULL, 
	service TEXT NOT NULL, 
	model TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	cache_read_tokens BIGINT NOT NULL, 
	cache_write_tokens BIGINT NOT NULL, 
	round INTEGER, 
	error TEXT, 
	usd DOUBLE, pending BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "calls" VALUES('f04529ef448b8e8f7c75743ffeec790e',1.79851717411652350419e+09,900100200,0.0359386979998817,'subject-900100200-1','309504d4bd3d6bf314f8c6e75ec511d1','ready','classifier','openai-compatible','127.0.0.1:44821/a281','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('02acf57d4e8d141eb18f1be3d2175670',1.79851717451236033443e+09,900100200,3.96216079998339409939e-02,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','architect','openai-compatible','127.0.0.1:44821/a281','architect','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('03ece383216e4ad23cb3400ef7d930d7',1.79851717458661293979e+09,900100200,1.11495880000802571885e-02,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','auditor','openai-compatible','127.0.0.1:44821/a281','auditor','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2909ac356ad3350ab581c6b6a6c37952',1.79851717464475154874e+09,900100200,8.32785599959606770426e-03,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','curator','openai-compatible','127.0.0.1:44821/a281','curator','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('d274594bcd90709f90348c54d9e43eed',1.79851717696427488334e+09,900100200,3.58370469994042650796e-02,'subject-900100200-2','7aeb1308357d66be02f1405a0f2dd5ed','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('afa826eddbd26e2f00df12909b610a9c',1.7985171770394096374e+09,900100200,1.23451380004553357139e-02,'subject-900100200-2','7aeb1308357d66be02f1405a0f2dd5ed','reviewing','inspector','openai-compatible','127.0.0.1:44821/a281','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('242fe2cd69e0b5a5a5da7ae403c0d5d9',1.79851717709813642498e+09,900100200,6.64679500005149748176e-03,'subject-900100200-2','7aeb1308357d66be02f1405a0f2dd5ed','reviewing','triage','openai-compatible','127.0.0.1:44821/a281','triage','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('054024860deefd8de343c96927a779dd',1.79851717804572439193e+09,900100200,3.50829270000758697278e-02,'subject-900100200-2','624b6fb85c5181be2305ace68b5a7a5f','threads','classifier','openai-compatible','127.0.0.1:44821/a281','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('3e9d576328cf0acd44c50252a7b0b540',1.7985171784677267074e+09,900100200,3.42735070007620379328e-02,'subject-900100200-4','33d32991b9a9eb503cd69979cef2d8bc','ready','classifier','openai-compatible','127.0.0.1:44821/a281','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2a62c50e63dfd4e2523e3ee7efcbde69',1.79851717884774088855e+09,900100200,3.94734589999643503688e-02,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','architect','openai-compatible','127.0.0.1:44821/a281','architect','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('10d5ef0dc916a704475c4a258f836b36',1.79851717892988467216e+09,900100200,1.25757030000386293977e-02,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','auditor','openai-compatible','127.0.0.1:44821/a281','auditor','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('4fadefc7282ca46a49cc6106c3572a9e',1.79851717899648833268e+09,900100200,8.44092899933457374572e-03,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','curator','openai-compatible','127.0.0.1:44821/a281','curator','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('8b41980f8b98be1412bc6e2e2a0b5191',1.79851717981199932098e+09,900100200,4.73720859999957610853e-02,'subject-900100200-4','0d31c404d4a323e60e11a15107c21b9c','building','builder','openai-compatible','127.0.0.1:44821/a281','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('dc99b86ade5caecb6bc0c9cd51ebba51',1.7985171807129390239e+09,900100200,3.29909009997209068387e-02,'subject-900100200-5','76fe2bdcf7a7977a85842d3224507e40','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('00c8ed8aed3416ccdd3f956e3348e51f',1.79851718078199720378e+09,900100200,8.03514500057644909247e-03,'subject-900100200-5','76fe2bdcf7a7977a85842d3224507e40','reviewing','inspector','openai-compatible','127.0.0.1:44821/a281','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('283ea286f2c9e8109310067f9aaf520a',1.79851718273003268236e+09,900100200,4.72054860001662746071e-02,'subject-900100200-6','c5ca541478ca77c49548f626e14200f0','building','builder','openai-compatible','127.0.0.1:44821/a281','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('dab3d976c228c18b3f8074795323c7ec',1.79851718292616295814e+09,900100200,1.43995757999618945177e-01,'subject-900100200-6','c5ca541478ca77c49548f626e14200f0','building','builder','openai-compatible','127.0.0.1:44821/a281','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('3068d3d05d8f0b21341ba4eb244beb83',1.7985171836076827049e+09,900100200,5.28684709997833124361e-02,'subject-900100200-7','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('3cd279617d8427a994e52af9f107e84b',1.79851718371271848675e+09,900100200,1.71655279991682618856e-02,'subject-900100200-7','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','reviewing','inspector','openai-compatible','127.0.0.1:44821/a281','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('e2eddf905a818a7bcd33c48ebc681b09',1.79851718505605745316e+09,900100200,6.99287930001446511596e-02,'subject-900100200-8','e9f92ea67cec4e513425dd7b94dbefac','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('a79db6f617c9d34da3a128e5ac4e10ac',1.79851718517598175997e+09,900100200,1.26135740001700469292e-02,'subject-900100200-8','e9f92ea67cec4e513425dd7b94dbefac','reviewing','inspector','openai-compatible','127.0.0.1:44821/a281','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('727ab06221e952b2360141055653bbdf',1.79851718642051029207e+09,900100200,9.87860459999865270219e-02,'subject-900100200-9','283b0c54710be0aece6c3af5b4002aa6','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('ff68c245a0dc19a9afd5c14864e5693a',1.79851718653283286098e+09,900100200,2.07332290001431829296e-02,'subject-900100200-9','283b0c54710be0aece6c3af5b4002aa6','reviewing','inspector','openai-compatible','127.0.0.1:44821/a281','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('84323d3c48bfdbdb270439492e32c3aa',1.79851719101322174076e+09,900100200,2.14648289993419894017e-02,'subject-900100200-10','80cd533d1c44441ed6d634da42d12635','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('3a06eeef4387b3623dfb9bd67387ea41',1.79851719372307562823e+09,900100200,2.49752859999716747552e-02,'subject-900100200-10','80cd533d1c44441ed6d634da42d12635','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('cf734d03958c8fb45faaf497aeb06e2b',1.79851720391606330869e+09,900100200,4.34034219997556647285e-02,'subject-900100200-10','80cd533d1c44441ed6d634da42d12635','reviewing','judge','openai-compatible','127.0.0.1:44821/a281','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
CREATE TABLE checkpoints (
	"key" TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "checkpoints" VALUES('42d5bd90fa856691322244f85bdfcce1','subject-900100200-6',X'7B227374617274223A2233616365663130646134303432306531613731326462633862306433636439393763333861326363222C22636F6D6D6974223A2262323135316366663132333365653736626331633630623833396532363461373562616137613665222C2270726F6772657373223A7B22616E73776572223A7B22737461747573223A22434F4D504C455445222C2273756D6D617279223A224D61646520746865206368616E67652E222C22646576696174696F6E73223A5B5D2C22726F6F745F6361757365223A6E756C6C7D2C22756E6B657074223A5B5D2C226F626A656374696F6E73223A5B5D2C2272657065746974696F6E223A6E756C6C2C227365616C6564223A66616C73652C22766572696669636174696F6E223A6E756C6C2C226D6F64656C73223A5B226275696C646572225D2C226261636B656E6473223A5B226F70656E61692D636F6D70617469626C65225D2C227573616765223A7B227265717565737473223A322C22696E7075745F746F6B656E73223A3230302C226F75747075745F746F6B656E73223A34302C2263616368655F726561645F746F6B656E73223A302C2263616368655F77726974655F746F6B656E73223A302C22757364223A6E756C6C7D7D7D0A23207632206769742062756E646C650A2D33616365663130646134303432306531613731326462633862306433636439393763333861326363204D657267652070756C6C20726571756573742023352066726F6D2061636D652F6A6B7A2F69737375652D340A6232313531636666313233336565373662633163363062383339653236346137356261613761366520726566732F68656164732F64726166740A0A5041434B00000002000000049F11789CAD8C3B6EC33010447B9E62BB1406845DD226452008825CC2859162B95CC54A6CC9E0A7704E1F39406E90E9661EE6B5A20A2C6E223F45F1C13367464C141C2AC71434591177B0135330372EBA34702C3A1166DEE3DEA21207B239C998303BC9310671236F37C3BD9DD7029F5FDFA7B4B677782644BFFBABAFBD6AA9C3B216BD5DEEC3C7DCCE3D0DB25E5F80421C0F1468B4B0C32D665BAF736BFA2F32F3D6E74B86B9D6AEE08D3996877A81747FD89F2AFC722D83F901A63E5A86F901907CCA6F441CBFA001668C66283C9339D0FCB310789C4B4B9B10245279E23C4F74D4ED7F4212726BCA6DF7DF55ACFECC04008FDE0B42A302789C33343030333151484E2C2AD12BA864E071DB1F50F7D7DDEF7F5E2DCF855575E7365C69DE0800D5610EF676AA36A4AB314D79E092E510A252C12C8E581811B1789C2B299D50C2C8050008AF01F9C7A3081D184CA716B0BDD6347AA0AF144D234094');
CREATE TABLE checks (
	repository_id BIGINT NOT NULL, 
	sha TEXT NOT NULL, 
	name TEXT NOT NULL, 
	run_id BIGINT NOT NULL, 
	conclusion TEXT, 
	external_id TEXT, 
	digest TEXT, 
	PRIMARY KEY (repository_id, sha, name)
);
INSERT INTO "checks" VALUES(900100200,'17e782130e18d98185b04746b7844126026c4f69','jkz/merge-gate',3000000111,'action_required','2:7aeb1308357d66be02f1405a0f2dd5ed:0','248dcb1fdd1abd11265fc87092cba2cfbb1c4262ba1293ac1c18eefe2e35b5f9');
INSERT INTO "checks" VALUES(900100200,'51e70e1d014d1f36d122c3e9dec03dd158afee8a','jkz/merge-gate',3000000071,'success','5:76fe2bdcf7a7977a85842d3224507e40:0','a73a9008d799124f88d08309411e5f7ac3ebb216b9d3f6075ae362c4453ce6ab');
INSERT INTO "checks" VALUES(900100200,'2f25a966b84f9920c6b9d098498c720c14076d12','jkz/merge-gate',3000000099,'action_required','7:f79b1b625dd1ba96bc4b7ecd7eb5cdd2:0','b38c483fd9da9d9e49af4b8268c48a6d6b98d6c89413830cb75c4c01ef3a636b');
INSERT INTO "checks" VALUES(900100200,'39c7b4bbb5ceec3292469919f3240a641797631a','jkz/merge-gate',3000000106,'action_required','8:e9f92ea67cec4e513425dd7b94dbefac:0','05a08e5e9fb2544d2cafd7d7bee7176ed288f096b20c7a178cbd6afb6dacdfab');
INSERT INTO "checks" VALUES(900100200,'a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022','jkz/merge-gate',3000000113,'success','9:283b0c54710be0aece6c3af5b4002aa6:0','6df3b0c2680ad525f8192c1fb7301c20dc73bf30fc5ecdb7d1ac5916bc4f986f');
INSERT INTO "checks" VALUES(900100200,'dd6691de21045da0d73fe6a510e4788c20804e0e','jkz/merge-gate',3000000120,'success','group','ceef46406afc0ef9b97b7c278abea2c092679574251ddfa4e8222d15c853815c');
INSERT INTO "checks" VALUES(900100200,'75c8a508f9438279f73b96d937b86bb0eaa0dbec','jkz/merge-gate',3000000124,'failure','10:80cd533d1c44441ed6d634da42d12635:0','a7b31b6c25db574178a39cd0aa2ad05567b69f820d9067ec540d002e54515725');
CREATE TABLE claims (
	subject TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	name TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	conclusion TEXT, waiting_since DOUBLE, 
	PRIMARY KEY (subject, sha, name)
);
INSERT INTO "claims" VALUES('subject-900100200-2','17e782130e18d98185b04746b7844126026c4f69','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for the passphrase","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:40061/acme/shop/pull/2#issuecomment-3000000028).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access. Asked for by `admin`, and not yet confirmed.\n\n**Next:** Confirm it on jkz''s page, or with `jkz gate approve` on the server. Never write the passphrase on GitHub.\n\n[Confirm the approval by `admin`](http://127.0.0.1:36431/confirm/905064b9c2d7e23133722b59ceddd82c)","details_url":"http://127.0.0.1:36431/confirm/905064b9c2d7e23133722b59ceddd82c","external_id":"2:7aeb1308357d66be02f1405a0f2dd5ed:0","offers_approval":false}','action_required',1.79851718576296663279e+09);
INSERT INTO "claims" VALUES('subject-900100200-8','39c7b4bbb5ceec3292469919f3240a641797631a','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for approval","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:40061/acme/shop/pull/8#issuecomment-3000000107).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access.\n\n**Next:** Read the report, then press Approve here, submit an approving review, or comment `/jkz approve`.","details_url":"http://127.0.0.1:40061/acme/shop/pull/8#issuecomment-3000000107","external_id":"8:e9f92ea67cec4e513425dd7b94dbefac:0","offers_approval":true}','action_required',1.79851718527921843526e+09);
INSERT INTO "claims" VALUES('subject-900100200-9','a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Reviewed and approved","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:40061/acme/shop/pull/9#issuecomment-3000000114).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Met:** Approval of this commit by a person with write access. Given by `admin`.\n\nA new commit closes the gate again.","details_url":"http://127.0.0.1:40061/acme/shop/pull/9#issuecomment-3000000114","external_id":"9:283b0c54710be0aece6c3af5b4002aa6:0","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-queue','dd6691de21045da0d73fe6a510e4788c20804e0e','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Every pull request in this group has an open gate","summary":"- #9 at `a2bfe5e`: Reviewed and approved.","details_url":"http://127.0.0.1:40061/acme/shop/pull/9","external_id":"group","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-10','75c8a508f9438279f73b96d937b86bb0eaa0dbec','jkz/merge-gate',900100200,'{"conclusion":"failure","title":"The review failed","summary":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.","details_url":"http://127.0.0.1:40061/acme/shop/pull/10","external_id":"10:80cd533d1c44441ed6d634da42d12635:0","offers_approval":false}','failure',NULL);
CREATE TABLE configs (
	repository_id BIGINT NOT NULL, 
	config TEXT NOT NULL, 
	PRIMARY KEY (repository_id)
);
INSERT INTO "configs" VALUES(900100200,'{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}}');
CREATE TABLE cursors (
	name TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "cursors" VALUES('monitor',1.79851721390488433838e+09);
INSERT INTO "cursors" VALUES('monitor:bb8352d7557f',1.79851721244299221037e+09);
INSERT INTO "cursors" VALUES('passes',8.0);
INSERT INTO "cursors" VALUES('deliveries',1798517204.0);
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	event TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	action TEXT, 
	repository_id BIGINT, 
	number INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "deliveries" VALUES('0583f9d2-dcda-4fa4-9384-a92ed3fb8fc6','push',1.79851717354623842235e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('eef13da2-2d9e-4c02-b093-4ab3c9b0ff38','issues',1.79851717367991638177e+09,'opened',900100200,1);
INSERT INTO "deliveries" VALUES('fbb7e0bf-8a12-419a-9746-fcdcc64c59df','issues',1.79851717368762350083e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('059b2f06-fad3-4eb6-ab60-c05b7cfb799b','issues',1.79851717369560933114e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('63494272-1bca-4079-a501-ff97831a3986','issues',1.79851717385898375511e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('cefdeb86-7ea5-48d5-8de8-5b72ad808c41','issue_comment',1.79851717387630987169e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('9a4dbdea-64ab-49ad-b4b3-fb961300ea24','issue_comment',1.7985171738971920014e+09,'pinned',900100200,1);
INSERT INTO "deliveries" VALUES('bcfed68c-3785-497b-a87d-9802fceb8587','issues',1.79851717405609869962e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('c789bc65-d39c-4967-a2a2-3abc11ace345','issues',1.79851717417266321178e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('19cd8da9-30a9-4e24-bb52-8e940801181c','issues',1.79851717419948983192e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('1a69df96-083b-4203-9e60-9cb2cd9e1a0f','issues',1.79851717420529961591e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('692d31e0-f5b1-4e37-8169-06d5e139129f','issues',1.7985171742126052379e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('287a7d5b-5f9d-4d1e-a622-15ed0df8595b','issue_comment',1.79851717422531580921e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('b7ebe987-9d9e-4f2b-b3c9-28f3edadfb91','issue_comment',1.79851717470578336714e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('ea166d3d-a67e-4348-8402-b22114a62dbe','issue_comment',1.79851717473565959927e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('a1b987fc-719c-42e8-9998-c51e7655175d','issue_comment',1.79851717542734026913e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('4c4446d4-fad5-493b-88ec-62c8dff7d9ea','issues',1.79851717545904588695e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('c911b697-3c24-4d85-9c30-484ee7f4f0d2','issues',1.79851717546828222273e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('efe2f979-3c4f-4628-95da-41ee4befef74','issue_comment',1.79851717548536014557e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('ea55d4ba-1121-4f09-ae8e-cee5e4d960f1','push',1.79851717650411033633e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('97a96ab0-81c5-482c-817a-86d4bdaea5ce','pull_request',1.79851717652236676213e+09,'opened',900100200,2);
INSERT INTO "deliveries" VALUES('011f372f-7de3-47f7-bc81-95e00992a73a','check_run',1.79851717659329891204e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('b1c85f34-4218-4017-a59d-16b8fcb929d5','issue_comment',1.79851717717734551436e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('cb9166ec-1d97-4829-b807-6d78d3201fa9','check_run',1.79851717719795370104e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('fcaf9d4e-b75e-4ca4-9754-4e3a5d81c02d','pull_request_review',1.79851717722144961364e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('0bfeb994-cd8a-404b-b896-b370b01cc75b','pull_request_review_comment',1.79851717722705888753e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('6d7641fb-3642-4b11-a6d7-0c0252d121be','pull_request_review_comment',1.79851717723302674295e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('9cf12c83-8ebe-498d-918c-d847344cc08e','issue_comment',1.79851717725320386885e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('4505c24f-ef48-4838-a1a8-a628ba9fae45','issues',1.79851717735472273825e+09,'opened',900100200,3);
INSERT INTO "deliveries" VALUES('06de27ff-b290-4820-bd8e-32487d76ced6','issues',1.79851717736451244353e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('229f900c-ded1-45c9-9832-2741e516a863','issue_comment',1.79851717738141489034e+09,'edited',900100200,2);
INSERT INTO "deliveries" VALUES('2b0e9a32-8a74-4727-bd5d-fd9f74bd854c','check_run',1.79851717739842724801e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('0cfd65d7-5310-4b41-989b-b7fe9a61a98b','pull_request_review_thread',1.79851717741318440444e+09,'resolved',900100200,2);
INSERT INTO "deliveries" VALUES('c2b96634-bb4e-4254-a4b4-5e62eb5e318e','issue_comment',1.79851717742528820036e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('39516197-c622-44e8-9cf3-d168f12b8445','pull_request_review',1.79851717756873631477e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('9c155b4a-5991-4c57-a7dc-4525aa8a643f','pull_request_review_comment',1.79851717757345294949e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('54d3bdfb-aeff-48ae-bc69-6b5d8fd42202','issue_comment',1.79851717763192129129e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('10e63b2e-17f2-4b7f-b6c9-ff2f383ad7b2','issue_comment',1.79851717772069692614e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('2ff753a5-734a-459e-a530-37b9f28956e4','pull_request_review',1.79851717812243509287e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('04eaccb7-6887-48ef-9cf3-eadee32ff1f2','pull_request_review_comment',1.79851717812721943853e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('aeb1b680-55c9-4e2b-ab36-1fbcc7e76813','issue_comment',1.79851717813486766811e+09,'edited',900100200,2);
INSERT INTO "deliveries" VALUES('47de34e0-aefc-439f-ab1d-9a3e6c2e646d','issues',1.79851717818192076685e+09,'opened',900100200,4);
INSERT INTO "deliveries" VALUES('140a27a4-c789-4e40-bc3a-91a27655110a','issues',1.79851717819090557099e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('b309db07-890f-4174-b4f1-534a3fa10596','issues',1.79851717819687151908e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('3d3f4c5b-8b8e-4d87-9f21-53a7af7fe0a6','issues',1.79851717825902891159e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('0e3e502f-93f4-4d1b-8d52-42f804694d20','issue_comment',1.79851717827256083487e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('2eb0629a-8ff8-4cb2-93b4-a171a38f2ebe','issue_comment',1.79851717829278421397e+09,'pinned',900100200,4);
INSERT INTO "deliveries" VALUES('ead6f40b-7786-4e11-888b-a0636dc3bde2','issues',1.79851717851860570902e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('5f752c96-4d33-4b65-8e66-1288c022c61f','issues',1.79851717854585886006e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('6271e6ad-e934-463c-8087-9f5af51fc1c3','issues',1.79851717855523514748e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('6962815c-55a7-426f-98bb-504994f704b8','issue_comment',1.79851717856727933882e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('0d61c916-8213-4ddb-b664-463ce6966215','issue_comment',1.79851717906388115881e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('6892f820-7bec-474a-a265-a388dc5b9865','issue_comment',1.79851717909701514248e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('0236f290-0139-4b7c-ace1-a2b0aaf6a8e3','issue_comment',1.79851717912310385709e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('1ed48d12-2da3-48ff-bff9-aab28b2caea9','issue_comment',1.79851717918741774559e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('19f29215-efb0-4999-b36b-88752f5a0cc6','issue_comment',1.79851717924113225933e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('3ffa6f88-54c3-41ab-8bcd-ff6215fab44b','issues',1.79851717926407790181e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('7395734c-6851-4ef6-b139-5846c536ae37','issues',1.79851717927745485305e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('da8b5b0d-ead6-4d14-a099-bc26d51ddcfb','issue_comment',1.79851717931215119355e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('11d7a764-5154-4c5a-b835-850c2573c864','push',1.79851718012115311621e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('d1fced0d-634e-4abe-abcf-503127906270','pull_request',1798517180.19415,'opened',900100200,5);
INSERT INTO "deliveries" VALUES('0fe3c340-1cc4-4cad-af1b-27d2086691c7','issues',1.79851718023180294036e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('53543234-d40c-4c73-938e-9ca8b11424a8','issues',1.79851718023998546598e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('0d611416-9afa-4580-b0bd-e190da08bec0','issue_comment',1.7985171802540144921e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('44346938-acbd-4bf9-9ffe-9f31ec50ca24','check_run',1.7985171803273792267e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('ab01a6a6-41eb-4a23-842e-ee21a4acf522','issue_comment',1.79851718041429090499e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('880f5329-d2c2-401d-9ef2-9c5067be183b','issue_comment',1.79851718084844422341e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('317487d8-6700-4fce-a654-cd4bb00cc5a5','issue_comment',1.79851718092291164392e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('b1938f8b-7d7d-425c-8999-a8aaaad46e38','check_run',1.79851718097182488439e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('77dbf3b3-9f20-403b-9d9b-2db23b24b1fc','issues',1798517181.05381,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('af6eb819-8f8b-45e7-a4af-02820254ea97','issues',1.79851718106867480275e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('b4cf461a-ac45-4f4a-93ae-c624bebf5334','issue_comment',1.79851718109391045573e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('4d7f172b-e9b5-4442-b6bf-d96b964d5638','issue_comment',1.79851718115320467943e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('ede22ac9-19c6-4551-81c3-d4661b400698','check_run',1.79851718129936027521e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('369231c2-f783-4eb6-8883-8363a22d1c8a','issue_comment',1.79851718132599020004e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('35edb1b5-152d-4b5e-9c30-b41549e0ac60','issue_comment',1.79851718143253350252e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('84cbefb4-5a81-41ea-acb1-21aeb48c4bbd','pull_request',1.79851718153159666063e+09,'closed',900100200,5);
INSERT INTO "deliveries" VALUES('d36de9f5-37ee-4106-8312-57dcdc081940','issues',1.79851718154727578157e+09,'closed',900100200,4);
INSERT INTO "deliveries" VALUES('d67d0928-cbeb-42fd-b825-07909de67b82','push',1.79851718157632112496e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('43fc173a-aaa2-46b0-a357-bf8d21f9bdf7','issues',1.79851718173094987868e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('3305b00b-36c9-4774-960d-9cef04b371ac','issues',1.79851718173945164676e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('51234884-60ca-4446-a442-86e11a53a871','issue_comment',1.79851718175377392767e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('6b605ae8-f5f3-4dbb-b9b3-f6e2c4305bb4','issues',1.79851718198393607144e+09,'opened',900100200,6);
INSERT INTO "deliveries" VALUES('e061aa41-b00c-4069-8c9b-65ad71a45db2','issues',1.79851718199308705328e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('e3be4259-ddd0-4acd-9331-3cc53bdf3223','issues',1.79851718200140333172e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('068f8105-6381-46a8-a578-caeaf4ec0123','issues',1.79851718208276295657e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('969a4ab1-ce31-48cb-973d-76f57bacdb63','issues',1.79851718209618759158e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('c298f5a5-8def-486c-a5dc-8aab5270fe10','issues',1.79851718210517764096e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('22f177d1-ce39-4ad4-b364-c746c8b3dc40','issue_comment',1.79851718212155795096e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('5509da37-10a5-4a36-8cc6-1580df5aede7','issue_comment',1.79851718214434218409e+09,'pinned',900100200,6);
INSERT INTO "deliveries" VALUES('807a7b01-71ae-4335-8991-adbbb8f91464','issue_comment',1.79851718279090332986e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('0c864bbc-fe64-4ca6-80d5-29f1b4fe4a59','issue_comment',1.79851718284873437884e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('97eb58c5-96d5-4ece-a65b-a7f6147eb9c6','issues',1.79851718287158083911e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('9efdb80d-7a73-4498-96c7-c07c751fef4f','issues',1.7985171828813409805e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('5098daba-80f8-4d9e-a89a-5102af57a098','issue_comment',1.79851718289211797707e+09,'edited',900100200,6);
INSERT INTO "deliveries" VALUES('d13abda8-35b9-4036-b9f8-79fe8bdc6f23','push',1.79851718307488656046e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('4e1d9402-b76e-4066-9086-89a6b8d9e2af','pull_request',1.79851718309943413732e+09,'opened',900100200,7);
INSERT INTO "deliveries" VALUES('246632f3-491c-48f8-accf-d69427090d31','check_run',1.79851718318092489243e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('4880d8a1-a52a-46e0-ba9b-cb597ea737ac','issue_comment',1.79851718382815408707e+09,'created',900100200,7);
INSERT INTO "deliveries" VALUES('c20ff54f-42f4-4a64-826e-292bcd12bab8','check_run',1.79851718386713933946e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('d3ed2d23-dcf7-4ad3-b854-726de8b19a47','pull_request',1.79851718395934939385e+09,'closed',900100200,7);
INSERT INTO "deliveries" VALUES('0196caec-dba9-4440-b31d-0025f2ebb16c','push',1.79851718400641655921e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('eda12f8e-450d-48c9-b929-3263e69637f8','push',1.79851718427642154698e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('caa97c97-33b6-4c83-acaf-8e2a0c54a3e4','pull_request',1.79851718431345844267e+09,'opened',900100200,8);
INSERT INTO "deliveries" VALUES('ebc83167-d86d-45bf-94e9-4935c8cd59d0','issue_comment',1.79851718435036206245e+09,'created',900100200,7);
INSERT INTO "deliveries" VALUES('2131d50e-0c1f-4da3-861d-9c331ce1d94f','check_run',1.79851718446033573151e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('ae7e7410-81a9-429f-83b7-e04452a6c6dc','issue_comment',1.79851718526718926428e+09,'created',900100200,8);
INSERT INTO "deliveries" VALUES('eee07f2f-9beb-462b-8deb-3bbcfb4b0507','check_run',1.79851718529116201398e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('fc0c359f-f432-49a1-9616-a6076f9781bd','push',1798517185.67709,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('0fa37d73-f504-4f07-a552-9befc1979092','pull_request',1.79851718569889187817e+09,'opened',900100200,9);
INSERT INTO "deliveries" VALUES('fab3b653-1440-4e67-b45d-b40998bb830d','check_run',1.79851718577623438839e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('9827880b-e158-4f13-8761-5c4bda87e2e1','check_run',1.79851718578917360311e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('7563e887-4b75-48a6-9c66-283522d83a0a','check_run',1.79851718593227100379e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('4921c945-601a-4aba-8419-02c2957f071b','issue_comment',1.79851718668674921989e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('a04f803e-6107-4143-a0d6-515885a4a00f','check_run',1.79851718673961853984e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('8d048b29-f4d0-43a7-89ab-77f13d98858a','issue_comment',1.79851718678769564624e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('d7f23d85-e0b6-4723-82ef-a1ed2e63c5c8','check_run',1.79851718689392256738e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('a15ff672-1d1a-462d-93cb-95edc4247533','issue_comment',1.79851718691934156415e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('8ff6efb0-afb4-44fc-920e-e6f87688ba15','check_run',1.79851718945370411869e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('57ecea76-b3f0-4ad0-b048-2d806448aeae','pull_request',1.79851718971660828588e+09,'enqueued',900100200,9);
INSERT INTO "deliveries" VALUES('237f7249-0dd6-468c-a85a-cbd4a29967b6','push',1.79851718976057720188e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('d2831eb6-b685-4bc7-b0db-2c483a7da760','merge_group',1.79851718977671337128e+09,'checks_requested',900100200,NULL);
INSERT INTO "deliveries" VALUES('513faeb9-c7f2-47bb-9716-fbe3a3ceeb3c','check_run',1.79851718996058297164e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('9201fa05-360d-4146-8f51-cf3eeaca63bf','check_run',1.79851719000311374664e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('81f11435-87e7-49f4-895c-4e26c11d4c43','push',1.79851719025626444821e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('cbb029a7-5485-4011-97f3-58f8fff44be9','pull_request',1.79851719031440925597e+09,'opened',900100200,10);
INSERT INTO "deliveries" VALUES('48b0494e-56c6-406c-b9d1-c44e5f887f10','check_run',1.79851719044459939004e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('86e10150-325a-432a-ac2f-8e8c65a6b22d','check_run',1.79851720406896615025e+09,'completed',900100200,NULL);
CREATE TABLE fates (
	subject TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	fixed INTEGER NOT NULL, 
	dismissed INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	refuted INTEGER NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "fates" VALUES('subject-900100200-2',20816,0,1,1,0);
INSERT INTO "fates" VALUES('subject-900100200-5',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-7',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-8',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-9',20816,0,0,0,0);
CREATE TABLE grants (
	subject TEXT NOT NULL, 
	usd DOUBLE NOT NULL, 
	tokens BIGINT NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "grants" VALUES('subject-900100200-2',30.0,0);
CREATE TABLE leases (
	name TEXT NOT NULL, 
	fence BIGINT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "leases" VALUES('retention',2,0.0);
INSERT INTO "leases" VALUES('subject',2,0.0);
INSERT INTO "leases" VALUES('telegram-8000000001',1,1.79851721642061710359e+09);
INSERT INTO "leases" VALUES('subject-deliveries',2,0.0);
INSERT INTO "leases" VALUES('subject-900100200',3,0.0);
INSERT INTO "leases" VALUES('subject-900100200-branches',5,0.0);
INSERT INTO "leases" VALUES('monitor:bb8352d7557f',7,0.0);
INSERT INTO "leases" VALUES('subject-900100200-1',7,0.0);
INSERT INTO "leases" VALUES('309504d4bd3d6bf314f8c6e75ec511d1',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('5303bcfa5835695f548c7c1601dcbed3',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('notify-telegram-8000000001--4000001',13,0.0);
INSERT INTO "leases" VALUES('monitor',8,0.0);
INSERT INTO "leases" VALUES('subject-900100200-2',9,0.0);
INSERT INTO "leases" VALUES('commit-900100200-17e782130e18d98185b04746b7844126026c4f69',11,0.0);
INSERT INTO "leases" VALUES('7aeb1308357d66be02f1405a0f2dd5ed',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('624b6fb85c5181be2305ace68b5a7a5f',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-4',11,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('33d32991b9a9eb503cd69979cef2d8bc',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('71fcd7ca9befb31113188656369b9669',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('0d31c404d4a323e60e11a15107c21b9c',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-5',5,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('commit-900100200-51e70e1d014d1f36d122c3e9dec03dd158afee8a',5,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('76fe2bdcf7a7977a85842d3224507e40',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-6',2,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('c5ca541478ca77c49548f626e14200f0',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-7',4,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('commit-900100200-2f25a966b84f9920c6b9d098498c720c14076d12',4,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('f79b1b625dd1ba96bc4b7ecd7eb5cdd2',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-8',4,0.0);
INSERT INTO "leases" VALUES('commit-900100200-39c7b4bbb5ceec3292469919f3240a641797631a',5,0.0);
INSERT INTO "leases" VALUES('e9f92ea67cec4e513425dd7b94dbefac',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-9',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022',6,0.0);
INSERT INTO "leases" VALUES('283b0c54710be0aece6c3af5b4002aa6',1,-1.79851720867428684232e+09);
INSERT INTO "leases" VALUES('subject-900100200-queue',2,0.0);
INSERT INTO "leases" VALUES('commit-900100200-dd6691de21045da0d73fe6a510e4788c20804e0e',2,0.0);
INSERT INTO "leases" VALUES('subject-900100200-10',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-75c8a508f9438279f73b96d937b86bb0eaa0dbec',6,0.0);
INSERT INTO "leases" VALUES('80cd533d1c44441ed6d634da42d12635',3,-1.79851720867428684232e+09);
CREATE TABLE links (
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	pull INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	PRIMARY KEY (repository_id, issue, pull)
);
INSERT INTO "links" VALUES(900100200,4,5,'Merged.');
CREATE TABLE measures (
	id TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	day INTEGER NOT NULL, 
	fixes INTEGER NOT NULL, 
	completed BOOLEAN, 
	first_pass BOOLEAN, 
	seconds DOUBLE, 
	started_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "measures" VALUES('9ff6b06c59ab8c215d66703f9f7fb6a3',900100200,1,20816,0,NULL,NULL,9.58221673965454101562e-01,NULL);
INSERT INTO "measures" VALUES('bc4c6d9263548a62e634fb73b533b9cf',900100200,4,20816,0,1,1,2.54600644111633300781e+00,NULL);
INSERT INTO "measures" VALUES('e31a4f1f8f2d1bdc7a8fd9608d508dcc',900100200,6,20816,0,NULL,NULL,7.94164896011352539062e-01,NULL);
CREATE TABLE notifications (
	"key" TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	notification TEXT NOT NULL, 
	done TEXT NOT NULL, 
	attempts INTEGER NOT NULL, 
	error TEXT, 
	due_at DOUBLE, 
	PRIMARY KEY ("key")
);
INSERT INTO "notifications" VALUES('plan:5303bcfa5835695f548c7c1601dcbed3',1.79851717470961928362e+09,'{"key":"plan:5303bcfa5835695f548c7c1601dcbed3","kind":"checkpoint","level":"notice","title":"Plan 1 waits for approval","body":"Total the cart\nRead it on GitHub before you decide.","repository_id":900100200,"number":1,"url":"http://127.0.0.1:40061/acme/shop/issues/1#issuecomment-3000000020","move_id":"5303bcfa5835695f548c7c1601dcbed3"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('outcome:chat:f72f650d9dd13fe197fac8950afec27f',1.79851717540091419218e+09,'{"key":"outcome:chat:f72f650d9dd13fe197fac8950afec27f","kind":"outcome","level":"notice","title":"Done","body":"Plan 1 is rejected. The run is paused. Comment `/jkz plan FEEDBACK` on the issue to have it revised.\nPressed by (telegram 7000000001).","repository_id":900100200,"number":1,"url":null,"move_id":"f4ff694edac71ec2e505c916253267c9"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('blocked issues:900100200:1@1798517176.204272',1.79851717628396272656e+09,'{"key":"blocked issues:900100200:1@1798517176.204272","kind":"idle","level":"notice","title":"Blocked issues","body":"acme/shop#1 \"Total the cart\" has been blocked for 1 minute: Paused on request.\n\nMend the cause and comment `/jkz resume` on the issue, or end the run with `/jkz stop`.","repository_id":900100200,"number":1,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('plan:71fcd7ca9befb31113188656369b9669',1.79851717906706571586e+09,'{"key":"plan:71fcd7ca9befb31113188656369b9669","kind":"checkpoint","level":"notice","title":"Plan 1 waits for approval","body":"Total the cart\nRead it on GitHub before you decide.","repository_id":900100200,"number":4,"url":"http://127.0.0.1:40061/acme/shop/issues/4#issuecomment-3000000059","move_id":"71fcd7ca9befb31113188656369b9669"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:e07d83121db0b91e6003ba742b5ef01c',1.79851718095409131054e+09,'{"key":"gate:e07d83121db0b91e6003ba742b5ef01c","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Total the cart\nIts check on GitHub says what to do.","repository_id":900100200,"number":5,"url":"http://127.0.0.1:40061/acme/shop/pull/5","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:a63d0c587562d09970e37aea96b341a9',1.798517183845938921e+09,'{"key":"gate:a63d0c587562d09970e37aea96b341a9","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":7,"url":"http://127.0.0.1:40061/acme/shop/pull/7","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('bypass:subject-900100200-7:bypass:3000000101',1.79851718420571494105e+09,'{"key":"bypass:subject-900100200-7:bypass:3000000101","kind":"bypass","level":"error","title":"The gate was bypassed","body":"Commit 89637be: merge into main by admin.","repository_id":900100200,"number":7,"url":"http://127.0.0.1:40061/acme/shop/pull/7","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:ac6ce2d9ee896c74e33eb4118b4d1e0a',1.79851718527881693837e+09,'{"key":"gate:ac6ce2d9ee896c74e33eb4118b4d1e0a","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Revert #7, which bypassed the merge gate\nIts check on GitHub says what to do.","repository_id":900100200,"number":8,"url":"http://127.0.0.1:40061/acme/shop/pull/8","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:9165848622452ee44c970a7f52dcbc1d',1.79851718576256084441e+09,'{"key":"gate:9165848622452ee44c970a7f52dcbc1d","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":2,"url":"http://127.0.0.1:40061/acme/shop/pull/2","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:56609c85fc5b5bfd1746f718c5e1b14e',1.79851718671985340118e+09,'{"key":"gate:56609c85fc5b5bfd1746f718c5e1b14e","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":9,"url":"http://127.0.0.1:40061/acme/shop/pull/9","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:ddf105632297962bd930f0c37e64a753',1.79851718687748789787e+09,'{"key":"gate:ddf105632297962bd930f0c37e64a753","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":9,"url":"http://127.0.0.1:40061/acme/shop/pull/9","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:service:127.0.0.1:44821/a281@1798517208.8998287',1.79851721017195725436e+09,'{"key":"agent errors:service:127.0.0.1:44821/a281@1798517208.8998287","kind":"alert","level":"warning","title":"Agent errors","body":"3 calls to 127.0.0.1:44821/a281 failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:900100200:10@1798517208.8998287',1.79851721017402338981e+09,'{"key":"agent errors:900100200:10@1798517208.8998287","kind":"alert","level":"warning","title":"Agent errors","body":"The review job of acme/shop#10 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":10,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
CREATE TABLE paces (
	installation_id BIGINT NOT NULL, 
	sent BIGINT NOT NULL, 
	paused_at DOUBLE NOT NULL, 
	paused_until DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id)
);
INSERT INTO "paces" VALUES(77001,92,0.0,0.0);
CREATE TABLE queues (
	repository_id BIGINT NOT NULL, 
	branch TEXT NOT NULL, 
	PRIMARY KEY (repository_id, branch)
);
INSERT INTO "queues" VALUES(900100200,'main');
CREATE TABLE redeliveries (
	guid TEXT NOT NULL, 
	attempt_id BIGINT NOT NULL, 
	sent_at DOUBLE NOT NULL, 
	event TEXT NOT NULL, 
	asked INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	action TEXT, 
	repository_id BIGINT, 
	due_at DOUBLE, 
	PRIMARY KEY (guid)
);
INSERT INTO "redeliveries" VALUES('bc31fafb-cd10-431c-8cf4-c8ee696a7b9a',129,1798517204.0,'issue_comment',1,'failed to connect to host','created',900100200,1.79851721020792126651e+09);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	full_name TEXT NOT NULL, absence TEXT, removed_at DOUBLE, watched_id BIGINT, watched_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(900100200,77001,'acme/shop',NULL,NULL,3000000121,1798517190.0);
CREATE TABLE requests (
	token TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	request TEXT NOT NULL, 
	confirmed_at DOUBLE, 
	PRIMARY KEY (token)
);
INSERT INTO "requests" VALUES('905064b9c2d7e23133722b59ceddd82c','subject-900100200-2','{"token":"905064b9c2d7e23133722b59ceddd82c","kind":"approval","login":"admin","at":1798517177.0,"repository":"acme/shop","number":2,"title":"A change","url":"http://127.0.0.1:40061/acme/shop/pull/2","sha":"17e782130e18d98185b04746b7844126026c4f69","base_ref":"main","reason":"","report_url":"http://127.0.0.1:40061/acme/shop/pull/2#issuecomment-3000000028","cautions":["admin dismissed M1 The caller appends a sentinel: größer 100% 🙂"]}',NULL);
INSERT INTO "requests" VALUES('293220ff7f7e8988cdbfe0f52123edd2','subject-900100200-9','{"token":"293220ff7f7e8988cdbfe0f52123edd2","kind":"approval","login":"admin","at":1798517186.0,"repository":"acme/shop","number":9,"title":"A change","url":"http://127.0.0.1:40061/acme/shop/pull/9","sha":"a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022","base_ref":"main","reason":"","report_url":"http://127.0.0.1:40061/acme/shop/pull/9#issuecomment-3000000114","cautions":[]}',1.79851718916587853427e+09);
CREATE TABLE reverts (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number)
);
INSERT INTO "reverts" VALUES(900100200,8,'39c7b4bbb5ceec3292469919f3240a641797631a');
CREATE TABLE rounds (
	id TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	head TEXT NOT NULL, 
	base_ref TEXT NOT NULL, 
	base_sha TEXT NOT NULL, 
	ask TEXT NOT NULL, 
	brief TEXT NOT NULL, 
	state TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	due_at DOUBLE, 
	error TEXT, 
	review TEXT, 
	proposal TEXT, 
	triage TEXT, 
	classification TEXT, stop TEXT, outcome TEXT, role TEXT, ended_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "rounds" VALUES('309504d4bd3d6bf314f8c6e75ec511d1','subject-900100200-1','size','1caccf1901226b650098dc1cb78c70a08c60672f','main','1caccf1901226b650098dc1cb78c70a08c60672f','9ff6b06c59ab8c215d66703f9f7fb6a3:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":1,"plan":null,"feedback":[],"branch":"jkz/issue-1","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851717383193230627e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"complexity":"standard","confidence":"high","reasoning":"The issue says what to change.","schema":"sizing/v1","recommended_pipeline":"standard","signals":{"files":[],"layers":[],"design_words":[],"compliance_words":[],"security_words":[],"trivial_words":[],"code_blocks":0,"acceptance_criteria":0,"words":7},"decided_by":"model","models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','classifier',1798517174.1321);
INSERT INTO "rounds" VALUES('5303bcfa5835695f548c7c1601dcbed3','subject-900100200-1','plan','1caccf1901226b650098dc1cb78c70a08c60672f','main','1caccf1901226b650098dc1cb78c70a08c60672f','9ff6b06c59ab8c215d66703f9f7fb6a3:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":1,"plan":null,"feedback":[],"branch":"jkz/issue-1","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79851717418771171567e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"schema":"plan/v1","round":1,"commit":"1caccf1901226b650098dc1cb78c70a08c60672f","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','curator',1.79851717465508818619e+09);
INSERT INTO "rounds" VALUES('7aeb1308357d66be02f1405a0f2dd5ed','subject-900100200-2','review','17e782130e18d98185b04746b7844126026c4f69','main','1caccf1901226b650098dc1cb78c70a08c60672f','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851717656338763243e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"17e782130e18d98185b04746b7844126026c4f69"},"agents":true,"qa":false,"verdict":"PASS_WITH_MINOR_FINDINGS","findings":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4}}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3}},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"earlier":[],"issued":{"major":1,"minor":1},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"074bb1473391ebd75d47ccce8b938302bd960767","patch_id":"69d4d5452d57716ca4be23abf423e11a","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"17e782130e18d98185b04746b7844126026c4f69"},"status":"proposed","approved_by":null,"decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":null}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"17e782130e18d98185b04746b7844126026c4f69"},"status":"approved","approved_by":"admin","decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":3}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,NULL,'triage',1798517177.108);
INSERT INTO "rounds" VALUES('624b6fb85c5181be2305ace68b5a7a5f','subject-900100200-2','threads','17e782130e18d98185b04746b7844126026c4f69','main','1caccf1901226b650098dc1cb78c70a08c60672f','comment:3000000042:000','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":1,"open":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4}}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3}},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"issued":{"major":1,"minor":1},"change":"ad16a372aa012fc4449b646403968dfa","leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[{"id":"PRRT_MzAwMDAwMDA0MA","author":"rabbit[bot]","path":"shop/cart.py","line":2,"outdated":false,"body":"Start at zero?"}],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79851717768365812304e+09,NULL,NULL,NULL,NULL,NULL,'{"schema":"threads/v1","head":"17e782130e18d98185b04746b7844126026c4f69","threads":{"PRRT_MzAwMDAwMDA0MA":{"finding_id":"T1","classification":"VALID","reason":"I read it.","location":null}},"models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,'classifier',1.7985171780633194446e+09);
INSERT INTO "rounds" VALUES('33d32991b9a9eb503cd69979cef2d8bc','subject-900100200-4','size','1caccf1901226b650098dc1cb78c70a08c60672f','main','1caccf1901226b650098dc1cb78c70a08c60672f','bc4c6d9263548a62e634fb73b533b9cf:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":null,"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1798517178.24211,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"complexity":"standard","confidence":"high","reasoning":"The issue says what to change.","schema":"sizing/v1","recommended_pipeline":"standard","signals":{"files":[],"layers":[],"design_words":[],"compliance_words":[],"security_words":[],"trivial_words":[],"code_blocks":0,"acceptance_criteria":0,"words":7},"decided_by":"model","models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','classifier',1.79851717848249673843e+09);
INSERT INTO "rounds" VALUES('71fcd7ca9befb31113188656369b9669','subject-900100200-4','plan','1caccf1901226b650098dc1cb78c70a08c60672f','main','1caccf1901226b650098dc1cb78c70a08c60672f','bc4c6d9263548a62e634fb73b533b9cf:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":null,"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79851717853286838526e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"schema":"plan/v1","round":1,"commit":"1caccf1901226b650098dc1cb78c70a08c60672f","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','curator',1798517179.01164);
INSERT INTO "rounds" VALUES('0d31c404d4a323e60e11a15107c21b9c','subject-900100200-4','build','1caccf1901226b650098dc1cb78c70a08c60672f','main','1caccf1901226b650098dc1cb78c70a08c60672f','bc4c6d9263548a62e634fb73b533b9cf:1','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":{"schema":"plan/v1","round":1,"commit":"1caccf1901226b650098dc1cb78c70a08c60672f","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',2,1,1.79851717920038628581e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','builder',1.79851718012361979489e+09);
INSERT INTO "rounds" VALUES('76fe2bdcf7a7977a85842d3224507e40','subject-900100200-5','review','51e70e1d014d1f36d122c3e9dec03dd158afee8a','main','1caccf1901226b650098dc1cb78c70a08c60672f','','{"title":"Total the cart","body":"<!-- jkz:run:bc4c6d9263548a62e634fb73b533b9cf -->\nCloses #4. A model wrote this change, with approved plan 1. `writer` started the run.\n\nMade the change.\n\n**Verification:** none, since `pipeline.verify` is not set.\n\n<sub>Builder: `builder`. Cost: unknown, for 120 tokens.</sub>","issues":[{"number":4,"title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"]}],"labels":[],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"1caccf1901226b650098dc1cb78c70a08c60672f","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":{"schema":"plan/v1","round":1,"commit":"1caccf1901226b650098dc1cb78c70a08c60672f","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851718030807542804e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"aa36a4ab314d79e092e510a252c12c8e581811b1","patch_id":"ec3d00920a4b25c71f361f8fb962a984","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851718079578971865e+09);
INSERT INTO "rounds" VALUES('c5ca541478ca77c49548f626e14200f0','subject-900100200-6','build','3acef10da40420e1a712dbc8b0d3cd997c38a2cc','main','3acef10da40420e1a712dbc8b0d3cd997c38a2cc','e31a4f1f8f2d1bdc7a8fd9608d508dcc:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["jkz:ready","complexity:quick"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":6,"plan":null,"feedback":[],"branch":"jkz/issue-6","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','superseded',0,1,1.79851718206622672078e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'builder',1.79851718283519959457e+09);
INSERT INTO "rounds" VALUES('f79b1b625dd1ba96bc4b7ecd7eb5cdd2','subject-900100200-7','review','2f25a966b84f9920c6b9d098498c720c14076d12','main','3acef10da40420e1a712dbc8b0d3cd997c38a2cc','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851718315079665182e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","head":"2f25a966b84f9920c6b9d098498c720c14076d12"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":null,"new_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","patch_id":"672c8cb6ee7cb788437d97b515aec58f","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","head":"2f25a966b84f9920c6b9d098498c720c14076d12"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"3acef10da40420e1a712dbc8b0d3cd997c38a2cc","head":"2f25a966b84f9920c6b9d098498c720c14076d12"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851718373000311846e+09);
INSERT INTO "rounds" VALUES('e9f92ea67cec4e513425dd7b94dbefac','subject-900100200-8','review','39c7b4bbb5ceec3292469919f3240a641797631a','main','89637bed6b46f118d4d194fbd5d99e849270cdc7','','{"title":"Revert #7, which bypassed the merge gate","body":"<!-- jkz:revert:7 -->\n`admin` merged #7 into `main` while `jkz/merge-gate` was not open.\n\nMerge this to undo the change, or close it to keep the change. jkz opens no second revert.","issues":[],"labels":[],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"89637bed6b46f118d4d194fbd5d99e849270cdc7","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851718442514133455e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"39c7b4bbb5ceec3292469919f3240a641797631a"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","new_blob":null,"patch_id":"234dfa888f31d8f823fe3b139c85bd50","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"39c7b4bbb5ceec3292469919f3240a641797631a"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"39c7b4bbb5ceec3292469919f3240a641797631a"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.7985171851927556992e+09);
INSERT INTO "rounds" VALUES('283b0c54710be0aece6c3af5b4002aa6','subject-900100200-9','review','a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022','main','89637bed6b46f118d4d194fbd5d99e849270cdc7','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"89637bed6b46f118d4d194fbd5d99e849270cdc7","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851718590795707705e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"queued.txt","old_blob":null,"new_blob":"0a7c7555ef3aeb2960f09df09ff43dd6655195dd","patch_id":"e9eaf922a3c8f7c6054d1a606fece614","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"89637bed6b46f118d4d194fbd5d99e849270cdc7","head":"a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.7985171865737705231e+09);
INSERT INTO "rounds" VALUES('80cd533d1c44441ed6d634da42d12635','subject-900100200-10','review','75c8a508f9438279f73b96d937b86bb0eaa0dbec','main','89637bed6b46f118d4d194fbd5d99e849270cdc7','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"89637bed6b46f118d4d194fbd5d99e849270cdc7","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','failed',0,1,1.79851719039507055284e+09,NULL,'The judge step failed. The model is unavailable (HTTP 500). It said: "A scripted failure."',NULL,NULL,NULL,NULL,NULL,NULL,'judge',1.79851720395557785033e+09);
CREATE TABLE runs (
	id TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	phase TEXT NOT NULL, 
	updated_at DOUBLE NOT NULL, 
	run TEXT NOT NULL, 
	issue INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	pull INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "runs" VALUES('9ff6b06c59ab8c215d66703f9f7fb6a3',900100200,'blocked',1.79851717540289258957e+09,'{"id":"9ff6b06c59ab8c215d66703f9f7fb6a3","issue":1,"position":0,"version":3,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"],"is_feature":false,"base_ref":"main","moves":[{"phase":"ready","at":1798517173.6968665,"reason":"Started.","by":"writer"},{"phase":"planning","at":1798517174.145699,"reason":"The classifier says standard.","by":null},{"phase":"blocked","at":1798517175.3703668,"reason":"Plan 1 is rejected.","by":"(telegram 7000000001)"}],"quick":false,"halt":{"cause":"person","number":1,"way_on":"","faults":[],"change":null},"ending":null,"resume_to":"planning","feedback":[],"rejections":0,"kept_job":"5303bcfa5835695f548c7c1601dcbed3","plan":null,"built":null,"replanned_for":null,"pull":null,"head":null,"round_id":null,"stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',1,0,3,NULL);
INSERT INTO "runs" VALUES('bc4c6d9263548a62e634fb73b533b9cf',900100200,'ended',1.79851718163172626498e+09,'{"id":"bc4c6d9263548a62e634fb73b533b9cf","issue":4,"position":0,"version":10,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"],"is_feature":false,"base_ref":"main","moves":[{"phase":"ready","at":1798517178.198238,"reason":"Started.","by":"writer"},{"phase":"planning","at":1798517178.493615,"reason":"The classifier says standard.","by":null},{"phase":"building","at":1798517179.1359677,"reason":"Plan 1 is approved.","by":"admin"},{"phase":"reviewing","at":1798517180.141557,"reason":"The change is pushed.","by":null},{"phase":"approved","at":1798517180.868572,"reason":"The review passed.","by":null},{"phase":"ended","at":1798517181.564158,"reason":"The pull request was merged.","by":null}],"quick":false,"halt":null,"ending":"merged","resume_to":"approved","feedback":[],"rejections":0,"kept_job":null,"plan":{"schema":"plan/v1","round":1,"commit":"1caccf1901226b650098dc1cb78c70a08c60672f","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"built":{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"1caccf1901226b650098dc1cb78c70a08c60672f","head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"replanned_for":null,"pull":5,"head":"51e70e1d014d1f36d122c3e9dec03dd158afee8a","round_id":"76fe2bdcf7a7977a85842d3224507e40","stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',4,0,10,5);
INSERT INTO "runs" VALUES('e31a4f1f8f2d1bdc7a8fd9608d508dcc',900100200,'ended',1.79851718283270120622e+09,'{"id":"e31a4f1f8f2d1bdc7a8fd9608d508dcc","issue":6,"position":0,"version":3,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["jkz:ready","complexity:quick"],"is_feature":true,"base_ref":"main","moves":[{"phase":"ready","at":1798517182.0123818,"reason":"Started.","by":"writer"},{"phase":"building","at":1798517182.0123818,"reason":"Its label says quick.","by":null},{"phase":"ended","at":1798517182.8065467,"reason":"Stopped.","by":"writer"}],"quick":true,"halt":null,"ending":"stopped","resume_to":"building","feedback":[],"rejections":0,"kept_job":null,"plan":null,"built":null,"replanned_for":null,"pull":null,"head":null,"round_id":null,"stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',6,0,3,NULL);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('passphrase','$argon2id$v=19$m=65536,t=3,p=4$mgRAhd0gTmSToXjI5BZWbg$ghPOQhvQ5QdgHuKn8IvjSbr4INKsqxxCbvZJb1cCrkQ');
CREATE TABLE sends (
	installation_id BIGINT NOT NULL, 
	serial BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id, serial)
);
INSERT INTO "sends" VALUES(77001,1,1.79851717384573841097e+09);
INSERT INTO "sends" VALUES(77001,2,1.7985171738677842617e+09);
INSERT INTO "sends" VALUES(77001,3,1.79851717388795638088e+09);
INSERT INTO "sends" VALUES(77001,4,1.79851717404492473604e+09);
INSERT INTO "sends" VALUES(77001,5,1.79851717416665840155e+09);
INSERT INTO "sends" VALUES(77001,6,1.79851717419339728358e+09);
INSERT INTO "sends" VALUES(77001,7,1.79851717419913434978e+09);
INSERT INTO "sends" VALUES(77001,8,1.79851717420699048046e+09);
INSERT INTO "sends" VALUES(77001,9,1.79851717421926093109e+09);
INSERT INTO "sends" VALUES(77001,10,1.79851717469961881637e+09);
INSERT INTO "sends" VALUES(77001,11,1.79851717471812725061e+09);
INSERT INTO "sends" VALUES(77001,12,1.79851717472957730288e+09);
INSERT INTO "sends" VALUES(77001,13,1.79851717541774249074e+09);
INSERT INTO "sends" VALUES(77001,14,1.79851717543699932098e+09);
INSERT INTO "sends" VALUES(77001,15,1.79851717545158267018e+09);
INSERT INTO "sends" VALUES(77001,16,1.7985171754586265087e+09);
INSERT INTO "sends" VALUES(77001,17,1.79851717547511982917e+09);
INSERT INTO "sends" VALUES(77001,18,1.79851717658017969136e+09);
INSERT INTO "sends" VALUES(77001,19,1.79851717717052221297e+09);
INSERT INTO "sends" VALUES(77001,20,1.79851717719121360775e+09);
INSERT INTO "sends" VALUES(77001,21,1.79851717720733976363e+09);
INSERT INTO "sends" VALUES(77001,22,1.79851717734798383714e+09);
INSERT INTO "sends" VALUES(77001,23,1.79851717737540459625e+09);
INSERT INTO "sends" VALUES(77001,24,1.79851717739281153672e+09);
INSERT INTO "sends" VALUES(77001,25,1.79851717740477395055e+09);
INSERT INTO "sends" VALUES(77001,26,1.79851717741945242882e+09);
INSERT INTO "sends" VALUES(77001,27,1.79851717771190500261e+09);
INSERT INTO "sends" VALUES(77001,28,1.79851717811538267142e+09);
INSERT INTO "sends" VALUES(77001,29,1.79851717812919759749e+09);
INSERT INTO "sends" VALUES(77001,30,1.79851717825245523453e+09);
INSERT INTO "sends" VALUES(77001,31,1.79851717826523709291e+09);
INSERT INTO "sends" VALUES(77001,32,1.79851717828424406044e+09);
INSERT INTO "sends" VALUES(77001,33,1798517178.512);
INSERT INTO "sends" VALUES(77001,34,1.79851717853919196125e+09);
INSERT INTO "sends" VALUES(77001,35,1.79851717854733180994e+09);
INSERT INTO "sends" VALUES(77001,36,1.79851717855929088595e+09);
INSERT INTO "sends" VALUES(77001,37,1.79851717905228972432e+09);
INSERT INTO "sends" VALUES(77001,38,1.79851717907497787472e+09);
INSERT INTO "sends" VALUES(77001,39,1.79851717908742022517e+09);
INSERT INTO "sends" VALUES(77001,40,1.79851717917924952506e+09);
INSERT INTO "sends" VALUES(77001,41,1.79851717921229553218e+09);
INSERT INTO "sends" VALUES(77001,42,1.79851717922675633431e+09);
INSERT INTO "sends" VALUES(77001,43,1.79851717925126934052e+09);
INSERT INTO "sends" VALUES(77001,44,1.7985171792635552883e+09);
INSERT INTO "sends" VALUES(77001,45,1.79851717929448103906e+09);
INSERT INTO "sends" VALUES(77001,46,1.79851718017409515377e+09);
INSERT INTO "sends" VALUES(77001,47,1.79851718022488713259e+09);
INSERT INTO "sends" VALUES(77001,48,1.79851718023286318774e+09);
INSERT INTO "sends" VALUES(77001,49,1.79851718024703049656e+09);
INSERT INTO "sends" VALUES(77001,50,1.79851718031849551202e+09);
INSERT INTO "sends" VALUES(77001,51,1.79851718040715527532e+09);
INSERT INTO "sends" VALUES(77001,52,1.79851718084037303919e+09);
INSERT INTO "sends" VALUES(77001,53,1.79851718091583967214e+09);
INSERT INTO "sends" VALUES(77001,54,1.79851718096091485023e+09);
INSERT INTO "sends" VALUES(77001,55,1.7985171810447723866e+09);
INSERT INTO "sends" VALUES(77001,56,1.79851718105692243579e+09);
INSERT INTO "sends" VALUES(77001,57,1.79851718107977533341e+09);
INSERT INTO "sends" VALUES(77001,58,1.79851718128478097911e+09);
INSERT INTO "sends" VALUES(77001,59,1.79851718131666088104e+09);
INSERT INTO "sends" VALUES(77001,60,1.79851718141795229909e+09);
INSERT INTO "sends" VALUES(77001,61,1.79851718171629905698e+09);
INSERT INTO "sends" VALUES(77001,62,1.79851718172740840913e+09);
INSERT INTO "sends" VALUES(77001,63,1.79851718174628281594e+09);
INSERT INTO "sends" VALUES(77001,64,1.79851718207322120671e+09);
INSERT INTO "sends" VALUES(77001,65,1.79851718208576059343e+09);
INSERT INTO "sends" VALUES(77001,66,1.79851718211172986036e+09);
INSERT INTO "sends" VALUES(77001,67,1.79851718213644695288e+09);
INSERT INTO "sends" VALUES(77001,68,1.798517182842602253e+09);
INSERT INTO "sends" VALUES(77001,69,1.79851718285957288745e+09);
INSERT INTO "sends" VALUES(77001,70,1798517182.86868);
INSERT INTO "sends" VALUES(77001,71,1.79851718288537216179e+09);
INSERT INTO "sends" VALUES(77001,72,1.79851718316548943518e+09);
INSERT INTO "sends" VALUES(77001,73,1.79851718381826400751e+09);
INSERT INTO "sends" VALUES(77001,74,1.79851718385381078722e+09);
INSERT INTO "sends" VALUES(77001,75,1.79851718422022986416e+09);
INSERT INTO "sends" VALUES(77001,76,1.79851718433606934553e+09);
INSERT INTO "sends" VALUES(77001,77,1.7985171844471521378e+09);
INSERT INTO "sends" VALUES(77001,78,1.79851718525885105135e+09);
INSERT INTO "sends" VALUES(77001,79,1.79851718528302264212e+09);
INSERT INTO "sends" VALUES(77001,80,1.79851718576738858227e+09);
INSERT INTO "sends" VALUES(77001,81,1.7985171859195933342e+09);
INSERT INTO "sends" VALUES(77001,82,1.79851718667772960662e+09);
INSERT INTO "sends" VALUES(77001,83,1.79851718672928762433e+09);
INSERT INTO "sends" VALUES(77001,84,1.79851718688389921188e+09);
INSERT INTO "sends" VALUES(77001,85,1.79851718690846085549e+09);
INSERT INTO "sends" VALUES(77001,86,1.79851718942778372768e+09);
INSERT INTO "sends" VALUES(77001,87,1.79851718993648195272e+09);
INSERT INTO "sends" VALUES(77001,88,1.7985171899876098633e+09);
INSERT INTO "sends" VALUES(77001,89,1.79851719042176771165e+09);
INSERT INTO "sends" VALUES(77001,90,1.79851719112019920341e+09);
INSERT INTO "sends" VALUES(77001,91,1.79851720405090212818e+09);
INSERT INTO "sends" VALUES(77001,92,1.79851721148047637936e+09);
CREATE TABLE steps (
	"key" TEXT NOT NULL, 
	round_id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "steps" VALUES('02acda3bdaaaf603a287e685d98877f4487ef516aa6dad00f4451d133e4502ad','309504d4bd3d6bf314f8c6e75ec511d1','classifier','{"answer":"{\"complexity\":\"standard\",\"confidence\":\"high\",\"reasoning\":\"The issue says what to change.\"}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717412958598141e+09);
INSERT INTO "steps" VALUES('67f534f4b59113568a5c9222b8875c27a250d93f13cd021f2d13d8a025092087','5303bcfa5835695f548c7c1601dcbed3','architect','{"answer":"{\"scope\":{\"summary\":\"Add a cart that can total its items.\",\"left_out\":[\"Discounts.\"]},\"steps\":[\"Write `total(items)`, which adds up the prices.\"],\"files\":[{\"path\":\"shop/cart.py\",\"action\":\"create\",\"purpose\":\"The cart and its total.\"}],\"risks\":[],\"acceptance_criteria\":[\"Two items at 3 and 4 total 7.\"],\"tests\":[\"A cart with two items.\"],\"decisions\":[],\"questions\":[]}","model":"architect","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717452962207789e+09);
INSERT INTO "steps" VALUES('51ea1f825021298569d07594ac61be7c542060c41aac1e2ea7c619862bed80e6','5303bcfa5835695f548c7c1601dcbed3','auditor','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"auditor","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717459352421755e+09);
INSERT INTO "steps" VALUES('2b434d678ab9b16a2722697625b401f3b25633627643f6ff913fcb15c2074df1','5303bcfa5835695f548c7c1601dcbed3','curator','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"curator","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717465093588824e+09);
INSERT INTO "steps" VALUES('618f03630f500e10d890b9ad20da6526dad6d6f4d418bbfadbd7a5ca511de2e9','7aeb1308357d66be02f1405a0f2dd5ed','judge','{"answer":"{\"verdict\":\"CHANGES_REQUIRED\",\"findings\":[{\"severity\":\"major\",\"title\":\"Loop reads one item past the end\",\"evidence\":\"With one item, `i` reaches 1.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":3,\"quote\":\"    for i in range(len(items) + 1):\"},\"replacement\":null},{\"severity\":\"minor\",\"title\":\"Prices are summed as floats\",\"evidence\":\"0.1 + 0.2 is not 0.3.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":4,\"quote\":\"        amount += items[i].price\"},\"replacement\":null}],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717698236107829e+09);
INSERT INTO "steps" VALUES('b7483deb3d11e40973d90293e5765f1edff4c49f2d566ca1e5dff3794633b449','7aeb1308357d66be02f1405a0f2dd5ed','inspector','{"answer":"{\"rulings\":[{\"finding_id\":\"M1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null},{\"finding_id\":\"MIN1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null}],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717704697322847e+09);
INSERT INTO "steps" VALUES('bcb659ed8e2a5c15f046b2fba03cb0c25983a525ffecef9f75ab7d67bbad483a','7aeb1308357d66be02f1405a0f2dd5ed','triage','{"answer":"{\"decisions\":[{\"finding_id\":\"M1\",\"decision\":\"FIX_NOW\",\"rationale\":\"It is beside this change.\",\"followup\":null},{\"finding_id\":\"MIN1\",\"decision\":\"DEFER\",\"rationale\":\"It is beside this change.\",\"followup\":{\"title\":\"Sum prices as decimals (MIN1)\",\"recommended_action\":\"Use `Decimal` in the cart.\",\"acceptance_criteria\":[\"Three items at 0.10 total 0.30\"]}}]}","model":"triage","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717710526251797e+09);
INSERT INTO "steps" VALUES('232e72858f613b518c278179afd32d2fd4cb03b30ab0c7239441f40482e7d5ca','624b6fb85c5181be2305ace68b5a7a5f','classifier','{"answer":"{\"threads\":[{\"finding_id\":\"T1\",\"classification\":\"VALID\",\"reason\":\"I read it.\",\"location\":null}]}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717805969500544e+09);
INSERT INTO "steps" VALUES('83df04fa63717420e13741a2cf95d21e850b8ef1726d1719bc6d9d8e79f165ff','33d32991b9a9eb503cd69979cef2d8bc','classifier','{"answer":"{\"complexity\":\"standard\",\"confidence\":\"high\",\"reasoning\":\"The issue says what to change.\"}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717848044109345e+09);
INSERT INTO "steps" VALUES('f6dcd1845068fb55b464f28e9f22d01320cc8cc9eb1ff17b01c26bd92d6a1873','71fcd7ca9befb31113188656369b9669','architect','{"answer":"{\"scope\":{\"summary\":\"Add a cart that can total its items.\",\"left_out\":[\"Discounts.\"]},\"steps\":[\"Write `total(items)`, which adds up the prices.\"],\"files\":[{\"path\":\"shop/cart.py\",\"action\":\"create\",\"purpose\":\"The cart and its total.\"}],\"risks\":[],\"acceptance_criteria\":[\"Two items at 3 and 4 total 7.\"],\"tests\":[\"A cart with two items.\"],\"decisions\":[],\"questions\":[]}","model":"architect","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851717886355209354e+09);
INSERT INTO "steps" VALUES('76fb4966657a5a2e032562afa8a79bcfa45964157ba50b4e807e74fa15db9b53','71fcd7ca9befb31113188656369b9669','auditor','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"auditor","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.7985171789373061657e+09);
INSERT INTO "steps" VALUES('de143817d4b39064e44696ab178d62c0c40eab970bc3871c655b6da1bd135313','71fcd7ca9befb31113188656369b9669','curator','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"curator","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.7985171790060715675e+09);
INSERT INTO "steps" VALUES('c3afd2d066073084d03426cee7d48adbc4c92212d8371c18446ad2157fd82740','76fe2bdcf7a7977a85842d3224507e40','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718072541356084e+09);
INSERT INTO "steps" VALUES('5c5facd06fafcb91b6ee0e0b922933e3f1c976000cf84152255742a330ec4a91','76fe2bdcf7a7977a85842d3224507e40','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718078949022287e+09);
INSERT INTO "steps" VALUES('70105406dbf849040a44731f0d5b2d86ae28fe9c9402866be0a17cd7172b1cd5','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718362715983388e+09);
INSERT INTO "steps" VALUES('6c637ed9342635ec09e15ed29e35b566e38544ab38a69564f5014eca23514438','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718372147345538e+09);
INSERT INTO "steps" VALUES('e498ae4fbe613636c707e20e735122a0753fac67ddf9d261b617f5766270f5ed','e9f92ea67cec4e513425dd7b94dbefac','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718507979726796e+09);
INSERT INTO "steps" VALUES('2c17b19e80d8b0fa29e5d74d3ccf190b2292db75bd5edc548ec9b15bc3ab66cd','e9f92ea67cec4e513425dd7b94dbefac','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718518253898618e+09);
INSERT INTO "steps" VALUES('7154838d4053eca8b95686d1e257da5a0cdff092cd78de3868c2f50c5297bc6c','283b0c54710be0aece6c3af5b4002aa6','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851718644034743311e+09);
INSERT INTO "steps" VALUES('a450c32c9b2eec3e01389b0065e1f6ea4da2f5424c325f590b91c181c572acfc','283b0c54710be0aece6c3af5b4002aa6','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.7985171865630862713e+09);
CREATE TABLE subjects (
	"key" TEXT NOT NULL, 
	marks BIGINT NOT NULL, 
	failures INTEGER NOT NULL, 
	repository_id BIGINT, 
	number INTEGER, 
	due_at DOUBLE, 
	error TEXT, 
	looked_at DOUBLE, 
	listed_as TEXT, 
	PRIMARY KEY ("key")
);
INSERT INTO "subjects" VALUES('subject',2,0,NULL,NULL,NULL,NULL,1.79851720940251755707e+09,NULL);
INSERT INTO "subjects" VALUES('subject-deliveries',2,0,NULL,NULL,NULL,NULL,1.79851721021931457524e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200',3,0,900100200,NULL,NULL,NULL,1.79851721036696815493e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-branches',5,0,900100200,NULL,NULL,NULL,1.79851721053286767006e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-1',11,0,900100200,1,NULL,NULL,1.79851721164344406124e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-2',9,0,900100200,2,NULL,NULL,1.79851721087851691249e+09,'2026-12-29T04:06:18Z 17e782130e18d98185b04746b7844126026c4f69 main');
INSERT INTO "subjects" VALUES('subject-900100200-4',24,0,900100200,4,NULL,NULL,1.79851718175988507268e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-5',7,0,900100200,5,NULL,NULL,1.79851718192795801158e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-6',5,0,900100200,6,NULL,NULL,1.79851718290043330189e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-7',4,0,900100200,7,NULL,NULL,1.79851718436460471153e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-8',4,0,900100200,8,NULL,NULL,1.79851721107109117515e+09,'2026-12-29T04:06:25Z 39c7b4bbb5ceec3292469919f3240a641797631a main');
INSERT INTO "subjects" VALUES('subject-900100200-9',5,0,900100200,9,NULL,NULL,1.79851721130507874492e+09,'2026-12-29T04:06:26Z a2bfe5ee0a35a6d5119b80b8e785dde6f58a1022 main');
INSERT INTO "subjects" VALUES('subject-900100200-queue',3,0,900100200,NULL,NULL,NULL,1.79851721178717756269e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-10',5,0,900100200,10,NULL,NULL,1.79851721151236462596e+09,'2026-12-29T04:06:44Z 75c8a508f9438279f73b96d937b86bb0eaa0dbec main');
CREATE TABLE sums (
	repository_id BIGINT NOT NULL, 
	topic TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (repository_id, topic, day, owner, name)
);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','calls',3.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','seconds',1.05295132000719604548e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','calls',3.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','input_tokens',300.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','output_tokens',60.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','seconds',1.05295132000719604548e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','seconds',1.05295132000719604548e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','seconds',7.90950669997982913628e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','seconds',7.90950669997982913628e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','seconds',7.90950669997982913628e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','seconds',2.37252910001188865862e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','seconds',2.37252910001188865862e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','seconds',2.37252910001188865862e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','seconds',1.67687849989306414499e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','seconds',1.67687849989306414499e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','seconds',1.67687849989306414499e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'architect','passed',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'architect','rounds',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'auditor','passed',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'auditor','rounds',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'curator','passed',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'curator','rounds',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'architect','passed',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'architect','rounds',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'auditor','passed',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'auditor','rounds',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'curator','passed',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'curator','rounds',2.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','timed',3.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','timed',3.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','calls',8.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','seconds',0.380254794998109);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','calls',8.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','seconds',0.380254794998109);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','seconds',2.90411257999039662536e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','seconds',7.08926140005132765509e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','seconds',7.08926140005132765509e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','seconds',7.08926140005132765509e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','seconds',6.64679500005149748176e-03);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','seconds',6.64679500005149748176e-03);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','seconds',6.64679500005149748176e-03);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'findings',20816,'','open',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'','reviews',5.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'inspector','rounds',5.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'judge','rounds',5.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'review','confirmed',2.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'review','ruled',2.0);
INSERT INTO "sums" VALUES(900100200,'findings',20816,'','open',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'','reviews',5.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'inspector','rounds',5.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'judge','rounds',5.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'review','confirmed',2.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'review','ruled',2.0);
INSERT INTO "sums" VALUES(0,'findings',20816,'','dismissed',1.0);
INSERT INTO "sums" VALUES(900100200,'findings',20816,'','dismissed',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','calls',3.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','seconds',2.3857332999978098087e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','calls',3.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','input_tokens',300.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','output_tokens',60.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','seconds',2.3857332999978098087e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','seconds',2.3857332999978098087e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'builder','passed',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'builder','rounds',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'builder','passed',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'builder','rounds',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'','clean',4.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'inspector','passed',4.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'judge','passed',4.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'','clean',4.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'inspector','passed',4.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'judge','passed',4.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','completed',1.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','first_pass',1.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','reviewed',1.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','settled',1.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','completed',1.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','first_pass',1.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','reviewed',1.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','settled',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','failed',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge unavailable','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge unavailable','failed',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge unavailable','seconds',8.98435369990693288855e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','failed',3.0);
CREATE TABLE throttles (
	name TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "throttles" VALUES('passphrase-shell',1.79851718875397706028e+09,0);
CREATE TABLE "transcripts" (
	id TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	run_id TEXT, 
	role TEXT NOT NULL, 
	message TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	round_id TEXT, 
	call_id TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "transcripts" VALUES('5211ba6bebf637717db615e470c8d1b8',1.79851717412147498126e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','classifier','=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>

=== SIGNALS ===
<untrusted-ac07e203a37a6f56>
{
 "files": [],
 "layers": [],
 "design_words": [],
 "compliance_words": [],
 "security_words": [],
 "trivial_words": [],
 "code_blocks": 0,
 "acceptance_criteria": 0,
 "words": 7
}
</untrusted-ac07e203a37a6f56>','{"complexity": "standard", "confidence": "high", "reasoning": "The issue says what to change."}','309504d4bd3d6bf314f8c6e75ec511d1','f04529ef448b8e8f7c75743ffeec790e');
INSERT INTO "transcripts" VALUES('8970c4cfaab3dbb3d1850ccc53e3ed95',1.79851717451815128331e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','architect','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>

=== FILES ===
<untrusted-7fc77fff1c60225a>
.github/jkz.yml
README.md
</untrusted-7fc77fff1c60225a>','{"scope": {"summary": "Add a cart that can total its items.", "left_out": ["Discounts."]}, "steps": ["Write `total(items)`, which adds up the prices."], "files": [{"path": "shop/cart.py", "action": "create", "purpose": "The cart and its total."}], "risks": [], "acceptance_criteria": ["Two items at 3 and 4 total 7."], "tests": ["A cart with two items."], "decisions": [], "questions": []}','5303bcfa5835695f548c7c1601dcbed3','02acf57d4e8d141eb18f1be3d2175670');
INSERT INTO "transcripts" VALUES('1e88a56fb0ef4efdb4d45725c26d79d3',1.79851717458871340751e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','auditor','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>

=== PLAN ===
<untrusted-f53de39dd8738367>
## Scope
Add a cart that can total its items.

## Left out
Discounts.

## Steps, in order
Write `total(items)`, which adds up the prices.

## Files
create shop/cart.py: The cart and its total.

## Acceptance criteria
Two items at 3 and 4 total 7.

## Tests
A cart with two items.
</untrusted-f53de39dd8738367>','{"verdict": "PASS", "findings": [], "limitations": ""}','5303bcfa5835695f548c7c1601dcbed3','03ece383216e4ad23cb3400ef7d930d7');
INSERT INTO "transcripts" VALUES('029c76745005e435ce6dbb00c2ca3129',1.79851717464664053909e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','curator','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>

=== PLAN ===
<untrusted-f53de39dd8738367>
## Scope
Add a cart that can total its items.

## Left out
Discounts.

## Steps, in order
Write `total(items)`, which adds up the prices.

## Files
create shop/cart.py: The cart and its total.

## Acceptance criteria
Two items at 3 and 4 total 7.

## Tests
A cart with two items.
</untrusted-f53de39dd8738367>

=== FINDINGS TO RULE ON ===
<untrusted-4f53cda18c2baa0c>
[]
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','5303bcfa5835695f548c7c1601dcbed3','2909ac356ad3350ab581c6b6a6c37952');
INSERT INTO "transcripts" VALUES('4ca818ff60942cab60b7d181d727ee83',1.79851717697058749194e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-aac74c5919bcc312>
--- shop/cart.py (added)
@@ -0,0 +1,5 @@
+def total(items):
+    amount = 0
+    for i in range(len(items) + 1):
+        amount += items[i].price
+    return amount
</untrusted-aac74c5919bcc312>','{"verdict": "CHANGES_REQUIRED", "findings": [{"severity": "major", "title": "Loop reads one item past the end", "evidence": "With one item, `i` reaches 1.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 3, "quote": "    for i in range(len(items) + 1):"}, "replacement": null}, {"severity": "minor", "title": "Prices are summed as floats", "evidence": "0.1 + 0.2 is not 0.3.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 4, "quote": "        amount += items[i].price"}, "replacement": null}], "limitations": ""}','7aeb1308357d66be02f1405a0f2dd5ed','d274594bcd90709f90348c54d9e43eed');
INSERT INTO "transcripts" VALUES('d9c28f33f261c22d2d8eee5a8a267505',1.79851717704142022129e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-aac74c5919bcc312>
--- shop/cart.py (added)
@@ -0,0 +1,5 @@
+def total(items):
+    amount = 0
+    for i in range(len(items) + 1):
+        amount += items[i].price
+    return amount
</untrusted-aac74c5919bcc312>

=== FILES OF THE FINDINGS ===
<untrusted-45d691fffbd0540d>
--- shop/cart.py
1: def total(items):
2:     amount = 0
3:     for i in range(len(items) + 1):
4:         amount += items[i].price
5:     return amount
</untrusted-45d691fffbd0540d>

=== FINDINGS TO RULE ON ===
<untrusted-76c9144a07d8cb55>
[
 {
  "id": "M1",
  "severity": "major",
  "title": "Loop reads one item past the end",
  "evidence": "With one item, `i` reaches 1.",
  "impact": "Every total raises IndexError.",
  "recommendation": "Stop at the last item.",
  "location": {
   "path": "shop/cart.py",
   "line": 3,
   "quote": "    for i in range(len(items) + 1):"
  },
  "citation": "head",
  "earlier_round": false
 },
 {
  "id": "MIN1",
  "severity": "minor",
  "title": "Prices are summed as floats",
  "evidence": "0.1 + 0.2 is not 0.3.",
  "impact": "Every total raises IndexError.",
  "recommendation": "Stop at the last item.",
  "location": {
   "path": "shop/cart.py",
   "line": 4,
   "quote": "        amount += items[i].price"
  },
  "citation": "head",
  "earlier_round": false
 }
]
</untrusted-76c9144a07d8cb55>','{"rulings": [{"finding_id": "M1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}, {"finding_id": "MIN1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}], "missed": []}','7aeb1308357d66be02f1405a0f2dd5ed','afa826eddbd26e2f00df12909b610a9c');
INSERT INTO "transcripts" VALUES('311861666d915dab2ffe7572b1d211be',1.79851717710004973408e+09,NULL,'triage','=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== FINDINGS ===
<untrusted-1b50e2459974fd5e>
[
 {
  "id": "M1",
  "severity": "major",
  "title": "Loop reads one item past the end",
  "evidence": "With one item, `i` reaches 1.",
  "impact": "Every total raises IndexError.",
  "recommendation": "Stop at the last item.",
  "location": {
   "path": "shop/cart.py",
   "line": 3,
   "quote": "    for i in range(len(items) + 1):"
  },
  "citation": "head"
 },
 {
  "id": "MIN1",
  "severity": "minor",
  "title": "Prices are summed as floats",
  "evidence": "0.1 + 0.2 is not 0.3.",
  "impact": "Every total raises IndexError.",
  "recommendation": "Stop at the last item.",
  "location": {
   "path": "shop/cart.py",
   "line": 4,
   "quote": "        amount += items[i].price"
  },
  "citation": "head"
 }
]
</untrusted-1b50e2459974fd5e>','{"decisions": [{"finding_id": "M1", "decision": "FIX_NOW", "rationale": "It is beside this change.", "followup": null}, {"finding_id": "MIN1", "decision": "DEFER", "rationale": "It is beside this change.", "followup": {"title": "Sum prices as decimals (MIN1)", "recommended_action": "Use `Decimal` in the cart.", "acceptance_criteria": ["Three items at 0.10 total 0.30"]}}]}','7aeb1308357d66be02f1405a0f2dd5ed','242fe2cd69e0b5a5a5da7ae403c0d5d9');
INSERT INTO "transcripts" VALUES('6110d544c68694965f3fe05822970716',1.79851717805058479307e+09,NULL,'classifier','=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== DIFF ===
<untrusted-dec001e4e07067c2>
--- shop/cart.py
@@ -0,0 +1,5 @@
+def total(items):
+    amount = 0
+    for i in range(len(items) + 1):
+        amount += items[i].price
+    return amount
</untrusted-dec001e4e07067c2>

=== FILES OF THE THREADS ===
<untrusted-45d691fffbd0540d>
--- shop/cart.py
1: def total(items):
2:     amount = 0
3:     for i in range(len(items) + 1):
4:         amount += items[i].price
5:     return amount
</untrusted-45d691fffbd0540d>

=== THREADS ===
<untrusted-b3148a5bd4e75ddc>
[
 {
  "id": "T1",
  "author": "rabbit[bot]",
  "path": "shop/cart.py",
  "line": 2,
  "outdated": false,
  "body": "Start at zero?"
 }
]
</untrusted-b3148a5bd4e75ddc>','{"threads": [{"finding_id": "T1", "classification": "VALID", "reason": "I read it.", "location": null}]}','624b6fb85c5181be2305ace68b5a7a5f','054024860deefd8de343c96927a779dd');
INSERT INTO "transcripts" VALUES('47b01e7694c6411ac0bbce399ab970f0',1.79851718297715353969e+09,'e31a4f1f8f2d1bdc7a8fd9608d508dcc','builder','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>','{"status": "COMPLETE", "summary": "Made the change.", "deviations": [], "root_cause": null}','c5ca541478ca77c49548f626e14200f0','dab3d976c228c18b3f8074795323c7ec');
INSERT INTO "transcripts" VALUES('c51560c97cb3bc762b6597cab4fed3f8',1.7985171836137068272e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-ed48367161315a2c>
--- forced.txt (added)
@@ -0,0 +1 @@
+forced
</untrusted-ed48367161315a2c>','{"verdict": "PASS", "findings": [], "limitations": ""}','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','3068d3d05d8f0b21341ba4eb244beb83');
INSERT INTO "transcripts" VALUES('e0a116a7ef60a4cf8baa17fdc29099d1',1.79851718371558356285e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-ed48367161315a2c>
--- forced.txt (added)
@@ -0,0 +1 @@
+forced
</untrusted-ed48367161315a2c>

=== FINDINGS TO RULE ON ===
<untrusted-4f53cda18c2baa0c>
[]
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','f79b1b625dd1ba96bc4b7ecd7eb5cdd2','3cd279617d8427a994e52af9f107e84b');
INSERT INTO "transcripts" VALUES('50df66f0c8f59c58984a51c22723c247',1.79851718506363320352e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-583871cbc0a1a7b0>
Revert #7, which bypassed the merge gate

<!-- jkz:revert:7 -->
`admin` merged #7 into `main` while `jkz/merge-gate` was not open.

Merge this to undo the change, or close it to keep the change. jkz opens no second revert.
</untrusted-583871cbc0a1a7b0>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-03330277a2cce7fe>
--- forced.txt (deleted)
@@ -1 +0,0 @@
-forced
</untrusted-03330277a2cce7fe>','{"verdict": "PASS", "findings": [], "limitations": ""}','e9f92ea67cec4e513425dd7b94dbefac','e2eddf905a818a7bcd33c48ebc681b09');
INSERT INTO "transcripts" VALUES('b28ded2e6f7d849e140240f1fc6c345b',1.79851718517776131629e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-583871cbc0a1a7b0>
Revert #7, which bypassed the merge gate

<!-- jkz:revert:7 -->
`admin` merged #7 into `main` while `jkz/merge-gate` was not open.

Merge this to undo the change, or close it to keep the change. jkz opens no second revert.
</untrusted-583871cbc0a1a7b0>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-03330277a2cce7fe>
--- forced.txt (deleted)
@@ -1 +0,0 @@
-forced
</untrusted-03330277a2cce7fe>

=== FINDINGS TO RULE ON ===
<untrusted-4f53cda18c2baa0c>
[]
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','e9f92ea67cec4e513425dd7b94dbefac','a79db6f617c9d34da3a128e5ac4e10ac');
INSERT INTO "transcripts" VALUES('52996c41f715b6c7e715389edca504b6',1.79851718642715716362e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-e23bcaf067a2cb00>
--- queued.txt (added)
@@ -0,0 +1 @@
+queued
</untrusted-e23bcaf067a2cb00>','{"verdict": "PASS", "findings": [], "limitations": ""}','283b0c54710be0aece6c3af5b4002aa6','727ab06221e952b2360141055653bbdf');
INSERT INTO "transcripts" VALUES('4cfc7123cb2ba19704d57dee96d759bb',1.7985171865385630131e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-083f0368f8f68b74>
A change
</untrusted-083f0368f8f68b74>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-e23bcaf067a2cb00>
--- queued.txt (added)
@@ -0,0 +1 @@
+queued
</untrusted-e23bcaf067a2cb00>

=== FINDINGS TO RULE ON ===
<untrusted-4f53cda18c2baa0c>
[]
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','283b0c54710be0aece6c3af5b4002aa6','ff68c245a0dc19a9afd5c14864e5693a');
CREATE TABLE writes (
	subject TEXT NOT NULL, 
	marker TEXT NOT NULL, 
	attempted_at DOUBLE NOT NULL, 
	settled BOOLEAN NOT NULL, 
	github_id BIGINT, 
	created_at DOUBLE, 
	node_id TEXT, 
	url TEXT, 
	digest TEXT, 
	refusal TEXT, 
	PRIMARY KEY (subject, marker)
);
INSERT INTO "writes" VALUES('subject-900100200-1','status',1.79851717386298704144e+09,1,3000000011,1798517173.0,'IC_MzAwMDAwMDAxMQ','http://127.0.0.1:40061/acme/shop/issues/1#issuecomment-3000000011','9209a2850e19f776bcdb0f22c0b29a4ef544357465afa37afa7ca572bea342dc',NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','sized:309504d4bd3d6bf314f8c6e75ec511d1',1.79851717414569902417e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','plan:5303bcfa5835695f548c7c1601dcbed3',1.79851717469692111016e+09,0,3000000020,1798517174.0,'IC_MzAwMDAwMDAyMA','http://127.0.0.1:40061/acme/shop/issues/1#issuecomment-3000000020','c4b3b233e8a88fc9a400bda512c9d480a779e23e1d88f8b30d934540eacc1d8b',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','report:7aeb1308357d66be02f1405a0f2dd5ed',1.79851717716702580451e+09,0,3000000028,1798517177.0,'IC_MzAwMDAwMDAyOA','http://127.0.0.1:40061/acme/shop/pull/2#issuecomment-3000000028','9e0de52e532f0ab2865ad0a3766e712a3ec52d35a3d0a6aa30bb4ba3271794c7',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','inline:7aeb1308357d66be02f1405a0f2dd5ed',1.79851717720453119272e+09,1,3000000029,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','follow-up:2:MIN1',1.79851717734522318845e+09,1,3,NULL,NULL,'http://127.0.0.1:40061/acme/shop/issues/3',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','resolved:PRRT_MzAwMDAwMDAzMA',1.79851717741150116916e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','reply:3000000034',1.7985171774168484211e+09,0,3000000038,1798517177.0,'IC_MzAwMDAwMDAzOA','http://127.0.0.1:40061/acme/shop/pull/2#issuecomment-3000000038','5f70d521edda6747869c5e7f3004ec40f65b2a29822d407a82d8dc6cfd92c320',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','reply:3000000042',1.79851717770801067348e+09,0,3000000043,1798517177.0,'IC_MzAwMDAwMDA0Mw','http://127.0.0.1:40061/acme/shop/pull/2#issuecomment-3000000043','ffae75720c8796d40a5bd6ed48e81d996b98b8e2ac4e5aa3b79cf8aa86bf2d25',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','classified:624b6fb85c5181be2305ace68b5a7a5f:3000000041',1.79851717811302852633e+09,0,3000000045,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','status',1.79851717826214742659e+09,1,3000000053,1798517178.0,'IC_MzAwMDAwMDA1Mw','http://127.0.0.1:40061/acme/shop/issues/4#issuecomment-3000000053','14c71cb485796a89eb9b635d05f127d1e6dc1cec1c11139e0cfc85e994b2b4f2',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','sized:33d32991b9a9eb503cd69979cef2d8bc',1.79851717849361491209e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','plan:71fcd7ca9befb31113188656369b9669',1.79851717904990315429e+09,0,3000000059,1798517179.0,'IC_MzAwMDAwMDA1OQ','http://127.0.0.1:40061/acme/shop/issues/4#issuecomment-3000000059','7ad158cf0998b3f07c3a673b3c412dc71159b093986e191172a7bdedf3355252',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','reply:3000000060',1.79851717922435092923e+09,0,3000000061,1798517179.0,'IC_MzAwMDAwMDA2MQ','http://127.0.0.1:40061/acme/shop/issues/4#issuecomment-3000000061','e2695137a65c1291e1eaba748fa0426a0738b847336c7831b547cd519f3c4813',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','run:bc4c6d9263548a62e634fb73b533b9cf',1.79851718016910314557e+09,1,5,NULL,NULL,'http://127.0.0.1:40061/acme/shop/pull/5',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','report:76fe2bdcf7a7977a85842d3224507e40',1.79851718091230487828e+09,0,3000000072,1798517180.0,'IC_MzAwMDAwMDA3Mg','http://127.0.0.1:40061/acme/shop/pull/5#issuecomment-3000000072','6ff65f862f0e07d8f696f53d9f97349e22c1585b2196460fc7d54760014f0087',NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','reply:3000000076',1.79851718131259012221e+09,0,3000000077,1798517181.0,'IC_MzAwMDAwMDA3Nw','http://127.0.0.1:40061/acme/shop/pull/5#issuecomment-3000000077','2486553823b589faf72280602662b4caffbb7e804f0245a8611c3df079c18836',NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','passed',1.79851718156415796281e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','status',1.79851718210612392424e+09,1,3000000091,1798517182.0,'IC_MzAwMDAwMDA5MQ','http://127.0.0.1:40061/acme/shop/issues/6#issuecomment-3000000091','32447c32f3e1be18a8d7364122a7807d646bdbb6b918ee4e5f2f1e071b006d48',NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','reply:3000000092',1.7985171828403019905e+09,0,3000000093,1798517182.0,'IC_MzAwMDAwMDA5Mw','http://127.0.0.1:40061/acme/shop/issues/6#issuecomment-3000000093','523417860cc206046e54a7e67cd9209b0a19c5e34ee30be52a1d02490dd5dac2',NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','report:f79b1b625dd1ba96bc4b7ecd7eb5cdd2',1.79851718381317496296e+09,0,3000000100,1798517183.0,'IC_MzAwMDAwMDEwMA','http://127.0.0.1:40061/acme/shop/pull/7#issuecomment-3000000100','ddd7444f1fe11fbccb988b3f762e6495b76b8fe1fdb934ff8cccb0bcb77479e6',NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','revert:7',1.79851718421596240993e+09,1,8,NULL,NULL,'http://127.0.0.1:40061/acme/shop/pull/8',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','bypass:3000000101',1.79851718433055758478e+09,0,3000000104,1798517184.0,'IC_MzAwMDAwMDEwNA','http://127.0.0.1:40061/acme/shop/pull/7#issuecomment-3000000104','81239d2cf9950d50b12d164bd2342a700a6d51603d05bd8d8b42644de711a6cf',NULL);
INSERT INTO "writes" VALUES('subject-900100200-8','report:e9f92ea67cec4e513425dd7b94dbefac',1.79851718525300741198e+09,0,3000000107,1798517185.0,'IC_MzAwMDAwMDEwNw','http://127.0.0.1:40061/acme/shop/pull/8#issuecomment-3000000107','09fa055c3a97c3ab15204adaa2c136e2637a175788269124e5ee8a9fc8caa40d',NULL);
INSERT INTO "writes" VALUES('subject-900100200-9','report:283b0c54710be0aece6c3af5b4002aa6',1.79851718666917896266e+09,0,3000000114,1798517186.0,'IC_MzAwMDAwMDExNA','http://127.0.0.1:40061/acme/shop/pull/9#issuecomment-3000000114','3819d0964b2a40ea1a588a1fb8f50e7d20dfd957f59376eb7ac12b5b2a12b483',NULL);
INSERT INTO "writes" VALUES('subject-900100200-9','reply:3000000115',1.79851718690356087685e+09,0,3000000116,1798517186.0,'IC_MzAwMDAwMDExNg','http://127.0.0.1:40061/acme/shop/pull/9#issuecomment-3000000116','f8921d5ec3860b0011b95eba60fed6bc0ef4941e6934c8519cecdf0dcd4a3f18',NULL);
INSERT INTO "writes" VALUES('subject-900100200-10','reply:3000000125',1.79851721146874642372e+09,0,3000000126,1798517211.0,'IC_MzAwMDAwMDEyNg','http://127.0.0.1:40061/acme/shop/pull/10#issuecomment-3000000126','9c3cc6e67c9bf53c4a38a3e1e6676cc2a10321d52ffc94d0986a54ea48649a3a',NULL);
CREATE INDEX ix_subjects_repository_id ON subjects (repository_id);
CREATE INDEX ix_subjects_due_at ON subjects (due_at);
CREATE INDEX ix_rounds_due_at ON rounds (due_at);
CREATE UNIQUE INDEX ix_rounds_subject_position ON rounds (subject, position);
CREATE INDEX ix_claims_commit ON claims (repository_id, sha);
CREATE INDEX ix_requests_subject ON requests (subject);
CREATE INDEX ix_audit_at ON audit (at);
CREATE INDEX ix_calls_subject ON calls (subject);
CREATE INDEX ix_steps_round ON steps (round_id);
CREATE INDEX ix_calls_at ON calls (at);
CREATE UNIQUE INDEX ix_runs_issue ON runs (repository_id, issue, position);
CREATE INDEX ix_runs_pull ON runs (repository_id, pull);
CREATE INDEX ix_subjects_turn ON subjects (repository_id, due_at);
CREATE INDEX ix_transcripts_run ON transcripts (run_id);
CREATE INDEX ix_rounds_ended_at ON rounds (ended_at);
CREATE INDEX ix_claims_waiting_since ON claims (waiting_since);
CREATE INDEX ix_runs_phase ON runs (phase, updated_at);
CREATE INDEX ix_runs_updated ON runs (updated_at);
CREATE INDEX ix_transcripts_round_id ON transcripts (round_id);
CREATE INDEX ix_deliveries_received ON deliveries (received_at);
CREATE INDEX ix_notifications_due_at ON notifications (due_at);
CREATE INDEX ix_measures_day ON measures (day, seconds);
CREATE INDEX ix_measures_started ON measures (started_at, repository_id);
CREATE INDEX ix_measures_repository_day ON measures (repository_id, day, seconds);
CREATE INDEX ix_measures_repository_started ON measures (repository_id, started_at);
CREATE INDEX ix_runs_repository ON runs (repository_id, updated_at);
CREATE INDEX ix_runs_repository_phase ON runs (repository_id, phase, updated_at);
CREATE INDEX ix_rounds_reviews ON rounds (created_at, subject) WHERE kind IN ('review', 'qa');
CREATE INDEX ix_audit_kind ON audit (kind, at);
CREATE INDEX ix_audit_repository ON audit (repository_id, at);
CREATE INDEX ix_audit_repository_kind ON audit (repository_id, kind, at);
CREATE INDEX ix_subjects_troubled ON subjects (due_at) WHERE error IS NOT NULL;
COMMIT;
