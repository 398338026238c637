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
INSERT INTO "acts" VALUES('subject-900100200-1','text:415c4a53-1021-4199-8445-1fe97bcdff9a','{"key":"text:415c4a53-1021-4199-8445-1fe97bcdff9a","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798541129.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854112953870415685e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','label:LE_MzAwMDAwMDAwOA','{"key":"label:LE_MzAwMDAwMDAwOA","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798541129.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854112974098134043e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','chat:15710cce3e533260fcde733a4cc0b663','{"key":"chat:15710cce3e533260fcde733a4cc0b663","via":"chat","verb":"reject","words":[],"login":"(telegram 7000000001)","at":1798541132.1691325,"comment_id":null,"sha":null,"round_id":null,"offer":{"at":1798541131.668769,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',1.79854113216918754577e+09,'{"accepted":true,"message":"Plan 1 is rejected. The run is paused. Comment `/jkz plan FEEDBACK` on the issue to have it revised.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:000','{"key":"comment:3000000034:000","via":"comment","verb":"dismiss","words":["M1","The","caller","appends","a","sentinel:","größer","100%","🙂"],"login":"admin","at":1798541135.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79854113508113622665e+09,'{"accepted":true,"message":"M1 is dismissed for this pull request.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:001','{"key":"comment:3000000034:001","via":"comment","verb":"approve","words":[],"login":"admin","at":1798541135.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79854113508218741422e+09,'{"accepted":true,"message":"Approved `ac3df5a`.","round_id":"048091f7267c8e7575a4f5be45ee5d3d","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000034:002','{"key":"comment:3000000034:002","via":"comment","verb":"budget","words":["$30"],"login":"admin","at":1798541135.0,"comment_id":3000000034,"sha":null,"round_id":null,"offer":null}',1.79854113508301591871e+09,'{"accepted":true,"message":"The ceiling here is now $30.00, or 5,000,000 tokens where the price is unknown.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-2','comment:3000000042:000','{"key":"comment:3000000042:000","via":"comment","verb":"threads","words":[],"login":"admin","at":1798541136.0,"comment_id":3000000042,"sha":null,"round_id":null,"offer":null}',1.79854113607161402704e+09,'{"accepted":true,"message":"","round_id":"624b6fb85c5181be2305ace68b5a7a5f","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','text:b7d43b5d-ca3b-46ec-be61-fa2b8680a3b9','{"key":"text:b7d43b5d-ca3b-46ec-be61-fa2b8680a3b9","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798541137.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854113737801694873e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','label:LE_MzAwMDAwMDA1MA','{"key":"label:LE_MzAwMDAwMDA1MA","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798541137.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854113742597222324e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','comment:3000000060:000','{"key":"comment:3000000060:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798541139.0,"comment_id":3000000060,"sha":null,"round_id":null,"offer":null}',1.79854113938203310964e+09,'{"accepted":true,"message":"Plan 1 is approved.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-5','comment:3000000076:000','{"key":"comment:3000000076:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798541145.0,"comment_id":3000000076,"sha":null,"round_id":null,"offer":null}',1.79854114547287869448e+09,'{"accepted":true,"message":"Approved `b9ae123`.","round_id":"35510aed141fb0bb878c6d9b1d81b261","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','text:ac3ae339-c4d6-49ed-9b97-90b27702c9be','{"key":"text:ac3ae339-c4d6-49ed-9b97-90b27702c9be","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798541147.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854114739422702787e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','label:LE_MzAwMDAwMDA4NQ','{"key":"label:LE_MzAwMDAwMDA4NQ","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798541147.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79854114744846129412e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-6','comment:3000000092:000','{"key":"comment:3000000092:000","via":"comment","verb":"stop","words":[],"login":"writer","at":1798541149.0,"comment_id":3000000092,"sha":null,"round_id":null,"offer":null}',1.79854114923314046866e+09,'{"accepted":true,"message":"The run is stopped. `/jkz resume` takes it up.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-9','comment:3000000115:000','{"key":"comment:3000000115:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798541157.0,"comment_id":3000000115,"sha":null,"round_id":null,"offer":null}',1798541157.20637,'{"accepted":true,"message":"The approval of `03a22a3` is recorded. It counts once it is confirmed with the passphrase, on the page that the check links to or with `jkz gate approve`.","round_id":"13df039bc647a307a0ec7a2ff8c56083","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-10','comment:3000000125:000','{"key":"comment:3000000125:000","via":"comment","verb":"status","words":[],"login":"writer","at":1798541179.0,"comment_id":3000000125,"sha":null,"round_id":null,"offer":null}',1.7985411878414111137e+09,'{"accepted":true,"message":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.","round_id":null,"head":null,"base_ref":null}');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0009');
CREATE TABLE alerts (
	"key" TEXT NOT NULL, 
	alert TEXT NOT NULL, 
	raised_at DOUBLE NOT NULL, 
	told_at DOUBLE NOT NULL, 
	cleared_at DOUBLE, 
	PRIMARY KEY ("key")
);
INSERT INTO "alerts" VALUES('blocked issues:900100200:1','{"key":"blocked issues:900100200:1","check":"blocked issues","level":"notice","text":"acme/shop#1 \"Total the cart\" has been blocked for 1 minute: Paused on request.","remedy":"Mend the cause and comment `/jkz resume` on the issue, or end the run with `/jkz stop`.","repository_id":900100200,"number":1}',1.79854114596438241003e+09,1.79854114596438241003e+09,NULL);
INSERT INTO "alerts" VALUES('agent errors:service:127.0.0.1:36609/bf52','{"key":"agent errors:service:127.0.0.1:36609/bf52","check":"agent errors","level":"warning","text":"3 calls to 127.0.0.1:36609/bf52 failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null}',1.79854118574590086934e+09,1.79854118574590086934e+09,NULL);
INSERT INTO "alerts" VALUES('agent errors:900100200:10','{"key":"agent errors:900100200:10","check":"agent errors","level":"warning","text":"The review job of acme/shop#10 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":10}',1.79854118574590086934e+09,1.79854118574590086934e+09,NULL);
CREATE TABLE archives (
	run_id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (run_id)
);
INSERT INTO "archives" VALUES('bc4c6d9263548a62e634fb73b533b9cf',X'1F8B08005A8F336B02FFED590B6FDB3812FE2B3C1707745B4795443D8D76AFDEC4D91A75935CECF470A88B8622299B8D4C6945295E6FD1FF7E434A71ECD85D74177B772DE000490C923343CEE39B8FF4BB4F1D52757AC809E3C8F71C07875614469E17FA5DD429F38CC35C87664429910A5E766074C195223333F1E2C50B341C8FAF06083E4DE5F35A5665AD2ACE8E7C97E024264142294B6C9FFD389593BC2219AAE61C5152565339957DC6505D98A1A214942B0B743CFB5D2553A96D8E873F9FF547E31DAB84DA21776D4C704882D40F40E0D354A2692715195753D8F2BBF75D339091152FB746185762263F2CF3926D8DD37C51648248CA77E714A77529AAD5EE4C558A5B41B27DEA18FF906439BD31C376334A28E545658C5050C84B413666D74AC2A9FCBCEDA29D13EB0811A996102B08D0A776FFFC57D8A5D6007B06338C946C0A2BF5AC4C05E360B8999D8BD9BC99293951B91472D64C4C204842A99A2345560A2DE7A442558EE89CC819B7A69DCF1D9330B5641F04D3A63166D88D63070218F3C4B73165411C8731E5A9CBA284EAF5946459BB3C4E59E8399EEBFB2C74A94D49CC98ED04DC8B799CA411ED7CEEA287B91A5941ECC66E186CE42A29E91C1C48AB3DA97A39B8381F0F27E797FF46C3B3F1E4F2EA78323C3F6BD3E8C2642022259C53225E97B94EC726DFFE1F397E3A1C0D76333C4C6918A669EAD0C0765D9FC0726B26AA799D3CFB78F39BB55A64537939E89FBC19580BB66D698F6863E9D5700C3E191EF747E8A23F990C2ECF76EDBA01A7CC09B1C32317333702E12374C9E1B029A9B3AA8736DCA7EAC5823344144AB39C54CA42E32A2F904E18F00260498520420B0B3D56F3BC78A63D6515AB1FB677BBC7E085962CF9ADE04B85E61C2CA53ADFB456C59B7D80ADD79C1B772F74181742320B41EEAE108140C8BC9A4346EBC45DE575892AA26EAC9D8A51342F4C39E8CF701652B6A5A363494C64C1001C871209AA74C445A5CC9920BAA678329E561FF2BA32953FED9C08D00967D3D3EF3F774D15F242B5B3FFD2158FAE8DA6C746CB0FD75DA83041E77AD7EA61FE74DE77B7200DB659906ADE96F7864B9BBD105A895C36B314AABAE2CD78519745AEF87D799B83013898D398DDE8BA36C64AA16EEE60ECCB700567992CF3C6113ADCD868F35A1F85773BAFB8AAEECEDE6FAC2E21855175277BB790712A14EC7DC3F22F3508DF0FEDA04EE8A49485801E094F13EC0048385114F8010EE2240E82F801EA8471CC5DE2D81C90C9711D86D3248C4090C5CC4BEDF80BA81385AEE3FBE126EAD44C5479F9BD63CEC5A87FB66332F531E318E0380A71848310563F7A84C6A648E4579584341223A809A46B426E94433335D6D5D0D53E804EC7CBA9FCA325D1A8393525219B24479B95D0435F4AF046B2BF4E68B44E68F9FBB9DC084E4C2ECB2FA4F196D7F7F8F1FBC2DF89C1596D212DF3052A1EC2B18546797E03A05C1A43E57A77B083935C832F2A89D02A6038D3FF33522EBA10F3864E10B4204256F0AB538009B500C2C1998EBB067B1DB48694A0799EB1265F885C218D842DC817657ECBEF60BE873480B076BBA640807CEDE2FD2D2F99A055038417FDF1B8C1C7147A0768D9009F4C2C4445D6F033EDECA13D7F10806286A90F2C868624A2314D231FA75EEAC272DFE538C5FB0028B66CD78F5D176F52F4BA2407003A00D09F02A0D3E1D9C9F0ECE7319A9CA3CBABD1009DEF06C10369CA8813513721C4A620FCEEFDB6FE3D4B0E00F72D005C5967DB40D6D8FD6B285490F829DCD36CE28534817B1B755C17046C46439BF924DA83609E6D45B6EF0471B48160492D32C6BF7B04EB5F5C5C9EBF1D9C1CA0ECC0A5BE85BB2CF095BA652BC7E76F2E4683C9A0A1375B37DB370450C4E4FFDD7B4E73FFBA15A4DABE8095795E7DA0A46E2E8EB2CEB21D00B11976A8677BCC23D8C53CB0B9E310C777EC90BA4E123F7CF9712909607988D398FAC4C3340C931873FDEE833D2045FB00045B380C43DBDB7CF9F95833C08CBF103E4ECF8FAFDA6593B950AD6F107C2228A96700CBBF5AE834CFB27CD9F683222F21DEA82AC56CC6759300B7CCE66652F2A54167C0EC9CEB6A86002ED14CDC367E0789B94E080581FF870E3220BFBA994AE80C305DB6D8045ED7E64BBE802EC0745FC965B632936AB5282AE80273C11897A6A5AC051559B439A545A1FD28908343480E5613481E9D47FA09A1AB0BF3DE28E08F9045DDC2D1322F6FC0287485BCE466F72911D9BDBB2EAE462370F63FAF06E3C92EE84609C136674E807D16FACE5ED07DFEB7A323F4F1E6B75E59CB5E423D1AB018A8B0EF45247079803DB89DE3C4C780BC34454747A0E438CB15B8F39167A13E5A807F33B42CF34A3B751DB16E8325A430CD93A12283833916BA5E1A78BA4650244DDC74206A694EB4531130F6E4C95B40B354505314BD274FC00B12D42BA1C1EEBA10058746CBAD5BBD6A75AD43A53981E295117FAEEAE4C79F9A36D743D76DC3BBB6D071AE00756A79034E85D0697EE1B83654F60D97CA7AFE4CCB3D683FBBEE6C82301A9EBD86E6D3743EEF7FDDFB7E3ABF9AA0C9ABC146F3DBAC9C25C0A83E75754F58B6DB65C2A196D6BD69832DA1E6C5890300BE026AB4111844663AA1350CF74044BFAB4116EBC6655A4FAEDBA056252A3133616B921936A549904E7C53CFED65CF140052B91E4CF89CDC0A03AD5A028A655D502683644B039B5771A8566054126267E95E421B6CBE2B3E0E5A89466C50B024AB3633EE5923070220DB47F53BFD0DB733559EB5EDBE0BEEAB0CBBD4B52CE49AF34D65730A33CE6F8D2EDD54D6CA0A80167049C275C3B60E64E59B202B179783A3B7FDD1F0A43F81181CBF1A1CBFDE652B3C7152E2386EE424D48D52FD9DD659DBFA0D6578606CCFF2C6D8C9F0F4744779E0425776C320F0A3D005C4D354083078D383E831F89D33A0342F5FA223BB6BA3A74ED7472F5F4EE553C653B419AA1E8C21F8210B1D65F402D9ED808634A1C35CEA9A7D9C71D94AAC4536C49EBE68DCF84EBCB74C9CDB2525AFEA52B6ABB64FBDE71C5FCF07E1C292FA1EF7B14F6C1CB89EE1832777B7B39EBEF415FA62C674DBE4666FCDDD5027226F4919D28C4603550195CC74312A2E2BC0AEAC8766E5B4B6ED34D07F590A8B1CDBFE3B9AD62CC20CFE72CFDDA18FFF5D42BAE7C487C7BDAF78DCC33EB058026DD773D2C44E92288C3447491C06E5E606CE0366EBA5719400DF77DC38F278C2FDD40F5CE6D889AF6FC7B1BF9FD9467188DD60F3DB05E86F05A77FF1F3DE81DD1ED8ED81DD1ED8ED81DD1ED8ED81DD7E9FECF65BF8E2E6C09E0FDF1CFD397ACC3C87DA7EEC70EC625B57336571C47012B92EC49B91CEE7F7FF019EDC4E319F2A0000');
CREATE TABLE arrivals (
	subject TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	arrival TEXT NOT NULL, 
	PRIMARY KEY (subject, id)
);
INSERT INTO "arrivals" VALUES('subject-900100200-5',3000000078,'{"id":3000000078,"kind":"merge","branch":"main","before":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","sha":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","login":"writer","on_bypass":"revert"}');
INSERT INTO "arrivals" VALUES('subject-900100200-7',3000000101,'{"id":3000000101,"kind":"merge","branch":"main","before":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","sha":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","login":"admin","on_bypass":"revert"}');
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
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:000',1.79854113520782423014e+09,'dismissal','M1 The caller appends a sentinel: größer 100% 🙂',900100200,2,'ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','admin');
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:001',1.79854113525392389299e+09,'approval','by comment',900100200,2,'ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','admin');
INSERT INTO "audit" VALUES('subject-900100200-2:comment:3000000034:002',1.79854113529007196429e+09,'budget','$30.00, or 5,000,000 tokens where the price is unknown',900100200,2,NULL,'admin');
INSERT INTO "audit" VALUES('subject-900100200-5:comment:3000000076:000',1.79854114562592339518e+09,'approval','by comment',900100200,5,'b9ae123008e2a6271775395bbdd12b098b400f25','admin');
INSERT INTO "audit" VALUES('subject-900100200-7:bypass:3000000101',1.79854115223612189295e+09,'bypass','merge into main',900100200,7,'c5c90c04ede6483d97cf0ad6cef6d41f8644c23c','admin');
INSERT INTO "audit" VALUES('3dedd9634a16de75f8fd9b67ea212618efd294769e5c41ab2465ef761d940555',1.79854115239905405039e+09,'revert','opened as #8',900100200,7,'65a16ec1087b389621c1f7c0ac0fdfc65ffe3781',NULL);
INSERT INTO "audit" VALUES('44475f78cca0d11d1b04f16d9b15f084f85859f7e75bc792ce3ed1f0284a8891',1.7985411547637403011e+09,'passphrase','set',NULL,NULL,NULL,NULL);
INSERT INTO "audit" VALUES('subject-900100200-9:comment:3000000115:000',1.79854115730992174153e+09,'approval','by comment, awaiting the passphrase',900100200,9,'03a22a34604bc3d94f2cb816946c96e4b1c74f0d','admin');
INSERT INTO "audit" VALUES('confirmation:a09588a04c52d64a50393d6eca54e67f',1.79854116040258646012e+09,'confirmation','approval, in the shell',900100200,9,'03a22a34604bc3d94f2cb816946c96e4b1c74f0d','admin');
CREATE TABLE breakers (
	service TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	open_until DOUBLE, 
	PRIMARY KEY (service)
);
INSERT INTO "breakers" VALUES('127.0.0.1:36609/bf52',3,'The model is unavailable (HTTP 500). It said: "A scripted failure."',1.79854147877992200845e+09);
CREATE TABLE buttons (
	token TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	button TEXT NOT NULL, 
	pressed_at DOUBLE, 
	PRIMARY KEY (token)
);
INSERT INTO "buttons" VALUES('3d2c249df343860cedc32bbe98668a23',1.79854113212644648551e+09,'{"verb":"build","repository_id":900100200,"issue":1,"offer":{"at":1798541131.668769,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',NULL);
INSERT INTO "buttons" VALUES('15710cce3e533260fcde733a4cc0b663',1.79854113212830328937e+09,'{"verb":"reject","repository_id":900100200,"issue":1,"offer":{"at":1798541131.668769,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',1.79854113216785359381e+09);
INSERT INTO "buttons" VALUES('befdf7e74309ab9bf180e69e26b5fab1',1.7985411321285068989e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798541131.668769,"move_id":"5303bcfa5835695f548c7c1601dcbed3"}}',NULL);
INSERT INTO "buttons" VALUES('4f31d41fdcb41c591fc4bafcbc221caf',1.79854113316530132295e+09,'{"verb":"resume","repository_id":900100200,"issue":1,"offer":{"at":1798541132.2572687,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('88da7da0d0edfbda413d0a0db62105cd',1.7985411331722166538e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798541132.2572687,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('3d7c7f616f85f299a7993e10808a04ca',1.79854113923197984695e+09,'{"verb":"build","repository_id":900100200,"issue":4,"offer":{"at":1798541139.1781096,"move_id":"71fcd7ca9befb31113188656369b9669"}}',NULL);
INSERT INTO "buttons" VALUES('4ce46ec152eae1599f3e77a933bc5307',1.79854113924954891207e+09,'{"verb":"reject","repository_id":900100200,"issue":4,"offer":{"at":1798541139.1781096,"move_id":"71fcd7ca9befb31113188656369b9669"}}',NULL);
INSERT INTO "buttons" VALUES('25fdd436f9d9d3bd2b67e976091fa394',1.79854113924977850914e+09,'{"verb":"stop","repository_id":900100200,"issue":4,"offer":{"at":1798541139.1781096,"move_id":"71fcd7ca9befb31113188656369b9669"}}',NULL);
INSERT INTO "buttons" VALUES('2d98c80a9ae688598a6e28b4b7c9009a',1.79854114636508774756e+09,'{"verb":"resume","repository_id":900100200,"issue":1,"offer":{"at":1798541145.971858,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
INSERT INTO "buttons" VALUES('2742850d3cbe53ec512a68864e397470',1.79854114636535024644e+09,'{"verb":"stop","repository_id":900100200,"issue":1,"offer":{"at":1798541145.971858,"move_id":"f4ff694edac71ec2e505c916253267c9"}}',NULL);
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
INSERT INTO "calls" VALUES('14ecb9c4629f654f2433abda8a14db62',1.79854113033411478991e+09,900100200,8.74920090000159689225e-02,'subject-900100200-1','309504d4bd3d6bf314f8c6e75ec511d1','ready','classifier','openai-compatible','127.0.0.1:36609/bf52','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2802276eff025505e7f2d1ca94c25107',1.79854113126451849941e+09,900100200,0.0640431270001045,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','architect','openai-compatible','127.0.0.1:36609/bf52','architect','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2815b2d1f4ef74c4fe140ac8732c4332',1.79854113138498830802e+09,900100200,9.97993800001495401374e-03,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','auditor','openai-compatible','127.0.0.1:36609/bf52','auditor','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('609029fa339ec9df2100fd1c6c143d97',1.79854113150686883929e+09,900100200,1.82603319999543600715e-02,'subject-900100200-1','5303bcfa5835695f548c7c1601dcbed3','planning','curator','openai-compatible','127.0.0.1:36609/bf52','curator','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('cee046c740c90b331d6f84bcd4e03b30',1.79854113439106702804e+09,900100200,6.98226950000844226451e-02,'subject-900100200-2','048091f7267c8e7575a4f5be45ee5d3d','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('704bae901364d15b88eccc878c09d1d6',1798541134.54075,900100200,1.53910660001201904378e-02,'subject-900100200-2','048091f7267c8e7575a4f5be45ee5d3d','reviewing','inspector','openai-compatible','127.0.0.1:36609/bf52','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('e8a2042242ccbc99eb279f2219e7a252',1.79854113467521142962e+09,900100200,1.73153709999951388454e-02,'subject-900100200-2','048091f7267c8e7575a4f5be45ee5d3d','reviewing','triage','openai-compatible','127.0.0.1:36609/bf52','triage','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('52fe2b5dc1e99762e73c33e760eb7791',1.79854113698662209513e+09,900100200,8.58354350000354315852e-02,'subject-900100200-2','624b6fb85c5181be2305ace68b5a7a5f','threads','classifier','openai-compatible','127.0.0.1:36609/bf52','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('9fd7414255d72c0ca9dd016e49e9bf8c',1.79854113786861634252e+09,900100200,6.54657320001206244342e-02,'subject-900100200-4','33d32991b9a9eb503cd69979cef2d8bc','ready','classifier','openai-compatible','127.0.0.1:36609/bf52','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('799e2a10e997121d3fb78fb3d9d4f09c',1.79854113867464542389e+09,900100200,8.86269360000824235612e-02,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','architect','openai-compatible','127.0.0.1:36609/bf52','architect','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('9d3c5692c7a8c9cf853f4f263652e3f3',1.7985411388638203144e+09,900100200,2.56984769998780393507e-02,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','auditor','openai-compatible','127.0.0.1:36609/bf52','auditor','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('6b5f16e0a47cb0cac1221880dc70d5a8',1.79854113901958298678e+09,900100200,1.20853720000013709068e-02,'subject-900100200-4','71fcd7ca9befb31113188656369b9669','planning','curator','openai-compatible','127.0.0.1:36609/bf52','curator','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2ca6c4073f9c5a43c77b93e9e9b348c9',1.79854114063393902777e+09,900100200,9.76854069999717466998e-02,'subject-900100200-4','0d31c404d4a323e60e11a15107c21b9c','building','builder','openai-compatible','127.0.0.1:36609/bf52','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('4f98bd2812984ebe5f562d10b50dc795',1.79854114334666442872e+09,900100200,1.19509494999874732457e-01,'subject-900100200-5','35510aed141fb0bb878c6d9b1d81b261','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('d41c0591e323028f6cd98d3b82200fda',1.7985411435636978149e+09,900100200,8.30800500011719122994e-03,'subject-900100200-5','35510aed141fb0bb878c6d9b1d81b261','reviewing','inspector','openai-compatible','127.0.0.1:36609/bf52','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('636165a7306b5b8cbbacb649bf0417dc',1.79854114911240720747e+09,900100200,6.2882753000167213031e-02,'subject-900100200-6','c5ca541478ca77c49548f626e14200f0','building','builder','openai-compatible','127.0.0.1:36609/bf52','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('1d69ceb392c06c9766006e55dec4bfca',1.7985411494799420834e+09,900100200,2.90622819999953208025e-01,'subject-900100200-6','c5ca541478ca77c49548f626e14200f0','building','builder','openai-compatible','127.0.0.1:36609/bf52','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('9c1be50564090fe72344325b928bfc9a',1.79854115120032620432e+09,900100200,1.15526111999997738166e-01,'subject-900100200-7','8fa03227d6ba983e68ad325dd8b35d49','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('11d7477edc3bdb9a089db00c91ea5128',1.79854115140553617478e+09,900100200,1.47040980000383569858e-02,'subject-900100200-7','8fa03227d6ba983e68ad325dd8b35d49','reviewing','inspector','openai-compatible','127.0.0.1:36609/bf52','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('d9bb82c3859add54f2d143d6f3283bbf',1.79854115368632268908e+09,900100200,1.0456951399987701734e-01,'subject-900100200-8','22f33d4a5b0b12020fc401442cb32434','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('3f1991dc46d329d7264903b7be3fd970',1.79854115385508728022e+09,900100200,9.1181330001290916698e-03,'subject-900100200-8','22f33d4a5b0b12020fc401442cb32434','reviewing','inspector','openai-compatible','127.0.0.1:36609/bf52','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('7d9edec8a8c57bfe82b02fbe66dd4f2e',1.79854115670714879036e+09,900100200,1.02255599000045549473e-01,'subject-900100200-9','13df039bc647a307a0ec7a2ff8c56083','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('ee38c0ebc758d07dc0fa546421658334',1.79854115686890625959e+09,900100200,2.38143169999602832831e-02,'subject-900100200-9','13df039bc647a307a0ec7a2ff8c56083','reviewing','inspector','openai-compatible','127.0.0.1:36609/bf52','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('f1b37e253e86774c86770246d1440e59',1.79854116409490823744e+09,900100200,5.89591220000329485628e-02,'subject-900100200-10','8f45fa2c73cd2ae20d4d7d0a25bc7ac2','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('fe20760aa04151cd872fe8d712137f55',1.79854116883674716945e+09,900100200,3.7878395999996428145e-02,'subject-900100200-10','8f45fa2c73cd2ae20d4d7d0a25bc7ac2','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('56520a88b7076df3d11b175873738b82',1.79854117874921822549e+09,900100200,4.56834589999743911903e-02,'subject-900100200-10','8f45fa2c73cd2ae20d4d7d0a25bc7ac2','reviewing','judge','openai-compatible','127.0.0.1:36609/bf52','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
CREATE TABLE checkpoints (
	"key" TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "checkpoints" VALUES('5986b2bd70133be4d79a6d62f188c9e8','subject-900100200-6',X'7B227374617274223A2230326433636162663539643239653461666238646237633837623238383361393637316562396664222C22636F6D6D6974223A2233323262643365353233333839306263303739386137646163333737636537303363306137306438222C2270726F6772657373223A7B22616E73776572223A7B22737461747573223A22434F4D504C455445222C2273756D6D617279223A224D61646520746865206368616E67652E222C22646576696174696F6E73223A5B5D2C22726F6F745F6361757365223A6E756C6C7D2C22756E6B657074223A5B5D2C226F626A656374696F6E73223A5B5D2C2272657065746974696F6E223A6E756C6C2C227365616C6564223A66616C73652C22766572696669636174696F6E223A6E756C6C2C226D6F64656C73223A5B226275696C646572225D2C226261636B656E6473223A5B226F70656E61692D636F6D70617469626C65225D2C227573616765223A7B227265717565737473223A322C22696E7075745F746F6B656E73223A3230302C226F75747075745F746F6B656E73223A34302C2263616368655F726561645F746F6B656E73223A302C2263616368655F77726974655F746F6B656E73223A302C22757364223A6E756C6C7D7D7D0A23207632206769742062756E646C650A2D30326433636162663539643239653461666238646237633837623238383361393637316562396664204D657267652070756C6C20726571756573742023352066726F6D2061636D652F6A6B7A2F69737375652D340A3332326264336535323333383930626330373938613764616333373763653730336330613730643820726566732F68656164732F64726166740A0A5041434B00000002000000049F11789CADCC396A03411005D0BC4F519903C1D0CB4C2F608CD02514080755DDD5D6689911BD04F2E92D197403FDECFF0FAF1566C068B2B23944EB2C624229493923190339261DA3997446E5C40D0B2F0DA44E2622E529241D78C44C3E918BDE91F6DE60B04E31859C04F6765C0B9CCEBF075ADB377C2A29EDE655B7BD72A9C3B216BE5DEEC3CFDC8E9D86B85EBF40B9E0A751A9D1C3463E221EEB756E8DDF82895D9F2F09E65A3B8315625F9EF402747FEA1F15FE7F2E83F803CFD55AB4F901907CCA6F441CBFA001668C66283C9339D0FCB310789C4B4B9B10245279E23C4F74D4ED7F4212726BCA6DF7DF55ACFECC04008FDE0B42A302789C33343030333151484E2C2AD12BA864E071DB1F50F7D7DDEF7F5E2DCF855575E7365C69DE0800D5610EF676AA36A4AB314D79E092E510A252C12C8E581811B1789C2B299D50C2C8050008AF01F9EAC02395B237012F093AF6BAF4FBB7B8463F187A');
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
INSERT INTO "checks" VALUES(900100200,'ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','jkz/merge-gate',3000000111,'action_required','2:048091f7267c8e7575a4f5be45ee5d3d:0','f61c37eae645beb174343f32b63693f12687c318214d68205d161996ff769369');
INSERT INTO "checks" VALUES(900100200,'b9ae123008e2a6271775395bbdd12b098b400f25','jkz/merge-gate',3000000071,'success','5:35510aed141fb0bb878c6d9b1d81b261:0','49d17f620913e8330dea0102a4171c28f59d333264dbc171e5f307ab6906e4af');
INSERT INTO "checks" VALUES(900100200,'011bf9a3a0b9b00f3283c2a177dc47602dc87080','jkz/merge-gate',3000000099,'action_required','7:8fa03227d6ba983e68ad325dd8b35d49:0','79484c6c6bdcab462cd9c051f86ed24dcc0635e32b3dfb11666d669fb535cbe2');
INSERT INTO "checks" VALUES(900100200,'65a16ec1087b389621c1f7c0ac0fdfc65ffe3781','jkz/merge-gate',3000000106,'action_required','8:22f33d4a5b0b12020fc401442cb32434:0','86b08f76c0d49dd14c8150bf30904849c88ce861688da573a074488fc0ca47f0');
INSERT INTO "checks" VALUES(900100200,'03a22a34604bc3d94f2cb816946c96e4b1c74f0d','jkz/merge-gate',3000000113,'success','9:13df039bc647a307a0ec7a2ff8c56083:0','21ee52aad4bf03e2f0632903717def77205e61b0586906392bf8a698f4fd1390');
INSERT INTO "checks" VALUES(900100200,'bae2cf6c08ad50e7e68c79a9d3af6b3704d2288b','jkz/merge-gate',3000000120,'success','group','f4bda5cd46b27234b6b606f9f53b02b0dcda92c761a5876b95ad5bd4f365d364');
INSERT INTO "checks" VALUES(900100200,'582fa8ef7d00ff990dee42f45af95d30051c8dcb','jkz/merge-gate',3000000124,'failure','10:8f45fa2c73cd2ae20d4d7d0a25bc7ac2:0','866ffa941d3798efb8375b46cb30cfa0067dcdae3472d669efb1ae65e341c24a');
CREATE TABLE claims (
	subject TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	name TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	conclusion TEXT, waiting_since DOUBLE, 
	PRIMARY KEY (subject, sha, name)
);
INSERT INTO "claims" VALUES('subject-900100200-2','ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for the passphrase","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000028).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access. Asked for by `admin`, and not yet confirmed.\n\n**Next:** Confirm it on jkz''s page, or with `jkz gate approve` on the server. Never write the passphrase on GitHub.\n\n[Confirm the approval by `admin`](http://127.0.0.1:45289/confirm/df19eee62cd70da81592d0cefb10c2bc)\n\n[Read the report](http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000028) · [Open in jkz''s dashboard](http://127.0.0.1:45289/runs/900100200/2)","details_url":"http://127.0.0.1:45289/confirm/df19eee62cd70da81592d0cefb10c2bc","external_id":"2:048091f7267c8e7575a4f5be45ee5d3d:0","offers_approval":false}','action_required',1.79854115533317470551e+09);
INSERT INTO "claims" VALUES('subject-900100200-8','65a16ec1087b389621c1f7c0ac0fdfc65ffe3781','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for approval","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:36701/acme/shop/pull/8#issuecomment-3000000107).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access.\n\n**Next:** Read the report, then press Approve here, submit an approving review, or comment `/jkz approve`.\n\n[Read the report](http://127.0.0.1:36701/acme/shop/pull/8#issuecomment-3000000107) · [Open in jkz''s dashboard](http://127.0.0.1:45289/runs/900100200/8)","details_url":"http://127.0.0.1:36701/acme/shop/pull/8#issuecomment-3000000107","external_id":"8:22f33d4a5b0b12020fc401442cb32434:0","offers_approval":true}','action_required',1.79854115407065415386e+09);
INSERT INTO "claims" VALUES('subject-900100200-9','03a22a34604bc3d94f2cb816946c96e4b1c74f0d','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Reviewed and approved","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000114).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Met:** Approval of this commit by a person with write access. Given by `admin`.\n\nA new commit closes the gate again.\n\n[Read the report](http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000114) · [Open in jkz''s dashboard](http://127.0.0.1:45289/runs/900100200/9)","details_url":"http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000114","external_id":"9:13df039bc647a307a0ec7a2ff8c56083:0","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-queue','bae2cf6c08ad50e7e68c79a9d3af6b3704d2288b','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Every pull request in this group has an open gate","summary":"- #9 at `03a22a3`: Reviewed and approved.","details_url":"http://127.0.0.1:36701/acme/shop/pull/9","external_id":"group","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-10','582fa8ef7d00ff990dee42f45af95d30051c8dcb','jkz/merge-gate',900100200,'{"conclusion":"failure","title":"The review failed","summary":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.\n\n[Open in jkz''s dashboard](http://127.0.0.1:45289/runs/900100200/10)","details_url":"http://127.0.0.1:36701/acme/shop/pull/10","external_id":"10:8f45fa2c73cd2ae20d4d7d0a25bc7ac2:0","offers_approval":false}','failure',NULL);
CREATE TABLE configs (
	repository_id BIGINT NOT NULL, 
	config TEXT NOT NULL, 
	PRIMARY KEY (repository_id)
);
INSERT INTO "configs" VALUES(900100200,'{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}}');
CREATE TABLE cursors (
	name TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "cursors" VALUES('monitor',1.79854119021938204771e+09);
INSERT INTO "cursors" VALUES('monitor:8f663248d7cf',1.79854119046824574472e+09);
INSERT INTO "cursors" VALUES('passes',12.0);
INSERT INTO "cursors" VALUES('deliveries',1798541179.0);
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	event TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	action TEXT, 
	repository_id BIGINT, 
	number INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "deliveries" VALUES('862e839c-f64a-42b9-b8f8-07a4ee90263c','push',1.79854112928941750528e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('8b4e497c-c8ea-4a3e-8097-d6ba0da5b541','issues',1.79854112951223182675e+09,'opened',900100200,1);
INSERT INTO "deliveries" VALUES('dbede0ca-6f1f-4c49-8755-1d4649452c30','issues',1.7985411295270996094e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('415c4a53-1021-4199-8445-1fe97bcdff9a','issues',1.79854112953809857364e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('effde60d-3bef-4bc2-9c45-5e0ded155daa','issues',1.79854112981624388693e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('8ad4f71e-f844-447a-9627-29d4a67fdc2c','issue_comment',1.79854112985876464841e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('7c7964ec-34e5-45be-859a-d15965b4b19b','issue_comment',1.79854112992293024061e+09,'pinned',900100200,1);
INSERT INTO "deliveries" VALUES('410257a9-1fe4-4b94-9d62-9f555d1c45a2','issues',1.79854113015327596661e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('0ba0023d-527b-4ab9-93f3-2740bff06d74','issues',1.79854113049474763873e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('59cc12cf-20f7-4c8f-a526-e1909764c872','issues',1.79854113054764652257e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('efa65155-31b7-4f7e-aa1c-5c091ccdc478','issues',1.79854113056179189681e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('328903f8-cb53-434e-87f4-76ad104f7d94','issues',1.79854113056897234922e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('e8aa6372-d4f2-461e-8245-d7d2c28bb1bd','issue_comment',1.79854113059899854655e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('dc80d68a-ab2b-4a51-8f62-716514c4ab05','issue_comment',1.79854113165861487387e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('4296756f-da2c-40b9-9a94-5405c963e9cf','issue_comment',1798541131.73482,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('27415193-5086-43b4-8ca2-cf863842fe75','issue_comment',1.79854113229971933362e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('994d0a11-41bf-438f-8c5e-3dae9f0ccf0c','issues',1.79854113236682462695e+09,'unlabeled',900100200,1);
INSERT INTO "deliveries" VALUES('ff86f3a0-bf61-484e-8382-331389e7ae26','issues',1.79854113239001560213e+09,'labeled',900100200,1);
INSERT INTO "deliveries" VALUES('2f360f30-49be-441e-b571-a15d2b667dba','issue_comment',1.79854113241587352752e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('6596764f-a694-4af8-bc06-ea165bf1ff75','push',1.79854113336830592154e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('d7c084a3-07ec-421b-9e1c-d77dfdb2cd98','pull_request',1.7985411334212989807e+09,'opened',900100200,2);
INSERT INTO "deliveries" VALUES('460f5575-174d-4ae1-bf79-1970c86cca30','check_run',1.79854113353567457195e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('c5ecca01-c740-4047-8c25-ef31ade9fb0f','issue_comment',1.79854113485619735712e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('4579b927-2bf5-4527-9950-cadbb3122443','check_run',1.7985411349035079479e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('c0332a01-2070-4d93-bcb1-20c9f8254001','pull_request_review',1.79854113498412847521e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('71713d39-1cf8-4f34-80c1-5aaaaf8ecd70','pull_request_review_comment',1.79854113501056766515e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('cdff8024-8b28-480e-a425-aa04002c3652','pull_request_review_comment',1.79854113504117751115e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('4d0e96eb-52fd-458b-ad0a-4234846ccc5c','issue_comment',1.79854113507931780819e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('38426326-4486-4b25-8018-de155570321a','issues',1.79854113533303904535e+09,'opened',900100200,3);
INSERT INTO "deliveries" VALUES('3f9feccf-de71-47d9-9bfc-287325deae92','issues',1.79854113534627342227e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('29d6a40b-8d3b-4289-9a25-2193e9b35848','issue_comment',1.79854113538096475606e+09,'edited',900100200,2);
INSERT INTO "deliveries" VALUES('718a8fea-9da8-4821-b967-26be8d6f6e43','check_run',1.79854113543372058862e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('d1117721-4ca3-4949-b70d-301f2f056da2','pull_request_review_thread',1.79854113548340320584e+09,'resolved',900100200,2);
INSERT INTO "deliveries" VALUES('94e8a563-27b1-4243-a48a-943e849b9bc8','issue_comment',1.79854113552696704865e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('2d9bdb50-ef24-405f-b23b-72707d922c36','pull_request_review',1.7985411357847833633e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('532afc95-346c-4bff-a78a-13b95f762301','pull_request_review_comment',1.79854113588225603104e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('ba05c708-8243-44df-81ad-e693e3ef72bf','issue_comment',1.79854113607114672653e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('91aa5ca1-393f-4dfb-9c85-85a7056a8477','issue_comment',1.79854113622037482256e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('9ff2f96c-f502-4018-8a94-e9a229626262','pull_request_review',1.79854113718889665604e+09,'submitted',900100200,2);
INSERT INTO "deliveries" VALUES('14beaad5-064b-4c8d-aad1-297ce3ce28b9','pull_request_review_comment',1.79854113720905375481e+09,'created',900100200,2);
INSERT INTO "deliveries" VALUES('d9ae9c01-853d-49a9-9cd5-4b440cb81bb5','issue_comment',1.79854113722340416912e+09,'edited',900100200,2);
INSERT INTO "deliveries" VALUES('84dc8d45-d60e-4407-9f6a-2c5d4376075b','issues',1.79854113733571076391e+09,'opened',900100200,4);
INSERT INTO "deliveries" VALUES('38a67c59-d08b-46f3-9ced-fd7c83b9880f','issues',1.79854113734432339666e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('b7d43b5d-ca3b-46ec-be61-fa2b8680a3b9','issues',1.79854113735853958131e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('65f7e648-4dc7-400d-b7ea-d313ebb79134','issues',1.79854113747907042508e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('cf3c390b-e623-48bf-83f8-4be8b2169bc6','issue_comment',1.79854113751035904877e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('3e8beec0-6a8a-4b67-9dda-f375a529be56','issue_comment',1.79854113754044508933e+09,'pinned',900100200,4);
INSERT INTO "deliveries" VALUES('00042ebf-b31f-4ad8-b9f6-ced2a948afa4','issues',1.79854113801188683508e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('2720c2d8-9dde-478a-a222-5544bbb869b7','issues',1.79854113806936502452e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('9993acea-23f3-42c0-9aac-6122dd218745','issues',1.79854113808708238608e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('d73bed2e-d45a-4733-9eea-b4ab5dec933e','issue_comment',1.79854113811426329612e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('69d9a8a2-dffa-4569-bd47-08c3c64444df','issue_comment',1.79854113917024922373e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('690b60d1-ebea-42fb-8196-b769edc57b20','issue_comment',1.79854113931630730629e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('2efe3a62-4b3a-4175-9e80-66d65c3f730a','issue_comment',1.79854113938157105442e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('329fb585-4274-461d-8b75-3e079b4a2405','issue_comment',1.79854113952813744539e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('3b944853-2b21-4b92-a968-04cdba1b3123','issue_comment',1.79854113959802126886e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('3d872460-f74b-4a4b-bc53-83ec806b1236','issues',1.79854113962441897398e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('97f4458d-8db8-4ed5-96a9-481481b7ff10','issues',1.79854113964103579518e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('3aeb77f7-f5a5-45fa-9b66-55c9dbdd2293','issue_comment',1.79854113967058181757e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('63872685-23e7-4be7-85ff-f101c222a945','push',1.79854114146167635914e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('9e020e9b-4abe-4e8e-9643-f7bdb41fa428','pull_request',1.7985411416760032177e+09,'opened',900100200,5);
INSERT INTO "deliveries" VALUES('9079c63e-0e03-4297-b1ad-246b03d47bb0','issues',1.79854114179032754895e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('3ceae56c-3f5b-4285-93f4-2cb6364f8259','issues',1.79854114180554127688e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('fcb2dd90-9d0c-4d3e-aa63-d8abe1195939','issue_comment',1.79854114183411073688e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('42ecbc25-1c7e-43cb-a746-a7a0ad22e298','check_run',1.79854114210728216168e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('33e95abb-111a-440f-945d-7bc104019548','issue_comment',1.79854114238471746449e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('30c66f9d-1df8-4401-873e-8c11de719900','issue_comment',1.79854114464266824722e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('0f7293d3-249e-4fb1-8732-2f3909dd1684','issue_comment',1.79854114493362236023e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('283ea9fe-0f91-4ba7-bf08-55c7e88cee79','check_run',1.79854114508496809002e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('9cc2b2e7-238b-4cc1-9698-1c097b44a84d','issues',1.798541145314622879e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('b1c5428a-72be-4cd2-ba4f-df88781256a9','issues',1.79854114532669663432e+09,'labeled',900100200,4);
INSERT INTO "deliveries" VALUES('434a26be-b66e-4dd9-aadb-319db7c9513d','issue_comment',1.79854114538222265243e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('3e15ae92-c71c-4c7b-9b6d-058b62ddcc41','issue_comment',1.79854114547241067888e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('81527773-fbd2-4f8c-a3aa-53007722e97b','check_run',1.79854114571012830732e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('41dfc642-a901-4d5b-a461-7ff39fa4377c','issue_comment',1.79854114574980163574e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('991d3871-6037-4e0c-a089-70b24c45a947','issue_comment',1.79854114626194620135e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('a90476dd-27c5-4bf3-b68a-887aae5b3d7f','pull_request',1.79854114638242912295e+09,'closed',900100200,5);
INSERT INTO "deliveries" VALUES('eda064c9-e4b7-4f52-9126-d991f5f40817','issues',1.79854114640669250483e+09,'closed',900100200,4);
INSERT INTO "deliveries" VALUES('a259f24a-806c-4183-baab-52d030d35df1','push',1.79854114645673704149e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('593972ad-6d75-4bb3-9dd5-7bf064792987','issues',1.79854114683727264408e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('7b0a015e-65b8-4942-9cac-5d9f3d0d7aab','issues',1.79854114685248541827e+09,'unlabeled',900100200,4);
INSERT INTO "deliveries" VALUES('42687783-16bd-4ea0-b7c6-47d3e3339cb9','issue_comment',1.79854114687794399262e+09,'edited',900100200,4);
INSERT INTO "deliveries" VALUES('88e690da-1ff2-436f-830e-fc28e4020cb5','issues',1.79854114734951329229e+09,'opened',900100200,6);
INSERT INTO "deliveries" VALUES('7b89d00c-ca90-4f36-82bd-6f0b12bd506a','issues',1.79854114737439060214e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('ac3ae339-c4d6-49ed-9b97-90b27702c9be','issues',1.798541147390611887e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('0ef6de2b-fb8d-433b-83ba-08c55d683d10','issues',1.79854114756648421295e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('e0f94b4e-d7a7-4327-8a66-9a5bf6564474','issues',1.79854114758223176005e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('923f829b-e1c0-4752-b4d1-d6ad5b378932','issues',1.79854114760747337345e+09,'labeled',900100200,6);
INSERT INTO "deliveries" VALUES('c9e03d25-f08a-4664-85fa-a7e83ae24a1d','issue_comment',1.79854114761530542378e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('717dcee7-3124-4cf9-bada-bc5476ab1533','issue_comment',1.79854114766250419614e+09,'pinned',900100200,6);
INSERT INTO "deliveries" VALUES('61ee8c80-8346-4a69-a32f-beb43f41158c','issue_comment',1.79854114922925353045e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('4b954124-132c-4433-bf5c-868c11975dcc','issue_comment',1.79854114940652203558e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('926edf6a-7354-42c0-9fc0-147175f21061','issues',1.79854114944275593761e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('2b5f42c9-ba6c-4d4e-9ee5-6548a18902bb','issues',1.79854114946065282818e+09,'unlabeled',900100200,6);
INSERT INTO "deliveries" VALUES('05505f31-ef46-46e4-bd9a-0cefb0d1b04f','issue_comment',1.79854114950029206278e+09,'edited',900100200,6);
INSERT INTO "deliveries" VALUES('0d3dda9f-a25c-4f75-8a04-9782098ba7c5','push',1.79854114998693299289e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('f8534a24-d82b-4cf0-9a12-c076d04aa407','pull_request',1.79854115007150363921e+09,'opened',900100200,7);
INSERT INTO "deliveries" VALUES('cd392743-ab44-4d8f-a69f-7a521d8dedd6','check_run',1.798541150243193388e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('6f46f327-8267-4697-b055-5c8bb84f3a79','issue_comment',1.7985411516103789806e+09,'created',900100200,7);
INSERT INTO "deliveries" VALUES('549dc34c-ad62-496e-b3e4-12fc073ee87d','check_run',1.79854115165499448773e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('5c7f1d7f-5e7c-477c-a728-daa7b1d73b7a','pull_request',1.79854115174351906775e+09,'closed',900100200,7);
INSERT INTO "deliveries" VALUES('5d10fc10-9c3e-4ffb-ae60-fde8e0078b0f','push',1.79854115182416796686e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('25ce942a-0b83-4bf6-ba60-85330ddca228','push',1.79854115235598063468e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('64b356d0-da92-4d1c-9be9-f6b99049fadd','pull_request',1.79854115240130186083e+09,'opened',900100200,8);
INSERT INTO "deliveries" VALUES('72810203-2805-42f0-8b84-2c7a25ef173e','issue_comment',1.79854115244302558904e+09,'created',900100200,7);
INSERT INTO "deliveries" VALUES('f2983e10-fe25-436b-bdaf-62cb2aa463ff','check_run',1.79854115272616243365e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('6ed12b4a-243b-49b2-8731-ef0ffc994ea2','issue_comment',1.79854115404075956346e+09,'created',900100200,8);
INSERT INTO "deliveries" VALUES('127a741f-1786-47b0-907e-6a73a8b3e131','check_run',1.79854115409943675994e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('765d544a-63dc-4101-b580-2189a99c4bba','push',1.79854115511134672166e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('cbf10806-477d-4a47-9d3e-0982786c64b4','pull_request',1798541155.16376,'opened',900100200,9);
INSERT INTO "deliveries" VALUES('5dfbcdc7-4c6a-4283-9111-cb3f2c6632fe','check_run',1.79854115537557387354e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('89bb7ee6-c9a0-4b76-99d5-2a410c794dff','check_run',1.79854115541382622717e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('f8c62e17-5efe-48fb-ad6a-e3832e7a457a','check_run',1.7985411558235428333e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('9eaae1d1-595f-415c-a5b1-ffb2bb988b5f','issue_comment',1.79854115707345533375e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('ec5a6ce1-c07a-4336-90fc-c469cf82cd52','check_run',1.79854115715033912661e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('854d8825-e061-412c-a07b-9d37ed7fda23','issue_comment',1.79854115720575857169e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('75c5d575-5477-47e8-9533-e96baa43eb1e','check_run',1.79854115738275218013e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('6da312ac-2e48-406e-a73c-275ea771c65b','issue_comment',1.79854115742937827114e+09,'created',900100200,9);
INSERT INTO "deliveries" VALUES('c7ba4d4c-bedd-457a-91fc-856fc89f3d65','check_run',1.7985411622011811733e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('32a2d516-f04c-4ac4-8755-4e16ae10a90d','pull_request',1.79854116233845973018e+09,'enqueued',900100200,9);
INSERT INTO "deliveries" VALUES('1814d0c4-b293-41a3-90f4-b8c1b4a4ae90','push',1.7985411623942553997e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('7070e8ae-974a-4b1b-b1fb-11d3c73e19c5','merge_group',1.79854116240916728965e+09,'checks_requested',900100200,NULL);
INSERT INTO "deliveries" VALUES('fa41662d-9466-4034-88f7-f24f1c7f1374','check_run',1.79854116273010802267e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('786bf5cf-d8af-4a94-9326-4292f2d635b5','check_run',1.79854116275584077831e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('06fae0c0-355c-4f51-bf6e-dc8959ed9a96','push',1.79854116306890082352e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('42910831-6995-4247-8cd1-1529b1033d33','pull_request',1.79854116312671589855e+09,'opened',900100200,10);
INSERT INTO "deliveries" VALUES('e8008902-436a-4ed8-b389-f97faefe02bb','check_run',1.79854116329813408852e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('b02a58ee-2f07-4020-a42e-6784ebebc6bf','check_run',1.79854117897850036616e+09,'completed',900100200,NULL);
CREATE TABLE fates (
	subject TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	fixed INTEGER NOT NULL, 
	doctored INTEGER NOT NULL, 
	dismissed INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	refuted INTEGER NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "fates" VALUES('subject-900100200-2',20816,0,0,1,1,0);
INSERT INTO "fates" VALUES('subject-900100200-5',20816,0,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-7',20816,0,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-8',20816,0,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-9',20816,0,0,0,0,0);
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
INSERT INTO "leases" VALUES('telegram-8000000001',1,1.79854119130185961718e+09);
INSERT INTO "leases" VALUES('subject-deliveries',2,0.0);
INSERT INTO "leases" VALUES('subject-900100200',3,0.0);
INSERT INTO "leases" VALUES('subject-900100200-branches',5,0.0);
INSERT INTO "leases" VALUES('monitor:8f663248d7cf',9,0.0);
INSERT INTO "leases" VALUES('subject-900100200-1',7,0.0);
INSERT INTO "leases" VALUES('309504d4bd3d6bf314f8c6e75ec511d1',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('5303bcfa5835695f548c7c1601dcbed3',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('monitor',12,0.0);
INSERT INTO "leases" VALUES('notify-telegram-8000000001--4000001',13,0.0);
INSERT INTO "leases" VALUES('subject-900100200-2',9,0.0);
INSERT INTO "leases" VALUES('commit-900100200-ac3df5ab6531b48bfcfd7b65284e86cf29b20b09',11,0.0);
INSERT INTO "leases" VALUES('048091f7267c8e7575a4f5be45ee5d3d',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('624b6fb85c5181be2305ace68b5a7a5f',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-4',11,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('33d32991b9a9eb503cd69979cef2d8bc',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('71fcd7ca9befb31113188656369b9669',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('0d31c404d4a323e60e11a15107c21b9c',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-5',5,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('commit-900100200-b9ae123008e2a6271775395bbdd12b098b400f25',5,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('35510aed141fb0bb878c6d9b1d81b261',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-6',3,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('c5ca541478ca77c49548f626e14200f0',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-7',4,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('commit-900100200-011bf9a3a0b9b00f3283c2a177dc47602dc87080',4,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('8fa03227d6ba983e68ad325dd8b35d49',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-8',4,0.0);
INSERT INTO "leases" VALUES('commit-900100200-65a16ec1087b389621c1f7c0ac0fdfc65ffe3781',5,0.0);
INSERT INTO "leases" VALUES('22f33d4a5b0b12020fc401442cb32434',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-9',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-03a22a34604bc3d94f2cb816946c96e4b1c74f0d',6,0.0);
INSERT INTO "leases" VALUES('13df039bc647a307a0ec7a2ff8c56083',1,-1.79854118493771600716e+09);
INSERT INTO "leases" VALUES('subject-900100200-queue',2,0.0);
INSERT INTO "leases" VALUES('commit-900100200-bae2cf6c08ad50e7e68c79a9d3af6b3704d2288b',2,0.0);
INSERT INTO "leases" VALUES('subject-900100200-10',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-582fa8ef7d00ff990dee42f45af95d30051c8dcb',6,0.0);
INSERT INTO "leases" VALUES('8f45fa2c73cd2ae20d4d7d0a25bc7ac2',3,-1.79854118493771600716e+09);
CREATE TABLE lessons (
	id TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	role TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	title TEXT NOT NULL, 
	advice TEXT NOT NULL, 
	evidence TEXT NOT NULL, 
	paths TEXT NOT NULL, 
	labels TEXT NOT NULL, 
	origin TEXT NOT NULL, 
	held_up INTEGER NOT NULL, 
	ignored INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	reinforced_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	owed BOOLEAN NOT NULL, 
	proposal_url TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "lessons" VALUES('cc3abf5ff2cda2b42ac5ece370dba89d',900100200,'judge','confirmed','Prices are summed as floats','Stop at the last item.','Stop at the last item. 0.1 + 0.2 is not 0.3.','["shop/cart.py"]','[]','{"number": 2, "finding_id": "MIN1", "login": null}',1,0,1.79854113350021028519e+09,1.79854113350021028519e+09,'active',0,NULL);
INSERT INTO "lessons" VALUES('aeab6d3c1b0fc70bb4debd5190690cb3',900100200,'judge','confirmed','Loop reads one item past the end','Stop at the last item.','Stop at the last item. With one item, `i` reaches 1.','["shop/cart.py"]','[]','{"number": 2, "finding_id": "M1", "login": null}',1,1,1.79854113350021028519e+09,1.79854113350021028519e+09,'active',0,NULL);
INSERT INTO "lessons" VALUES('edeca2b64a937fa92656d2203f307c55',900100200,'judge','dismissed','Loop reads one item past the end','The caller appends a sentinel: größer 100% 🙂','Stop at the last item. With one item, `i` reaches 1.','["shop/cart.py"]','[]','{"number": 2, "finding_id": "M1", "login": "admin"}',1,0,1798541135.0,1798541135.0,'active',0,NULL);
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
INSERT INTO "measures" VALUES('9ff6b06c59ab8c215d66703f9f7fb6a3',900100200,1,20816,0,NULL,NULL,1.98544907569885253906e+00,NULL);
INSERT INTO "measures" VALUES('bc4c6d9263548a62e634fb73b533b9cf',900100200,4,20816,0,1,1,6.98174548149108886718e+00,NULL);
INSERT INTO "measures" VALUES('e31a4f1f8f2d1bdc7a8fd9608d508dcc',900100200,6,20816,0,NULL,NULL,1.87469649314880371093e+00,NULL);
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
INSERT INTO "notifications" VALUES('plan:5303bcfa5835695f548c7c1601dcbed3',1.79854113166876888275e+09,'{"key":"plan:5303bcfa5835695f548c7c1601dcbed3","kind":"checkpoint","level":"notice","title":"Plan 1 waits for approval","body":"Total the cart\nRead it on GitHub before you decide.","repository_id":900100200,"number":1,"url":"http://127.0.0.1:36701/acme/shop/issues/1#issuecomment-3000000020","move_id":"5303bcfa5835695f548c7c1601dcbed3"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('outcome:chat:15710cce3e533260fcde733a4cc0b663',1.79854113225726866725e+09,'{"key":"outcome:chat:15710cce3e533260fcde733a4cc0b663","kind":"outcome","level":"notice","title":"Done","body":"Plan 1 is rejected. The run is paused. Comment `/jkz plan FEEDBACK` on the issue to have it revised.\nPressed by (telegram 7000000001).","repository_id":900100200,"number":1,"url":null,"move_id":"f4ff694edac71ec2e505c916253267c9"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('plan:71fcd7ca9befb31113188656369b9669',1.79854113917810964581e+09,'{"key":"plan:71fcd7ca9befb31113188656369b9669","kind":"checkpoint","level":"notice","title":"Plan 1 waits for approval","body":"Total the cart\nRead it on GitHub before you decide.","repository_id":900100200,"number":4,"url":"http://127.0.0.1:36701/acme/shop/issues/4#issuecomment-3000000059","move_id":"71fcd7ca9befb31113188656369b9669"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:84d0cbf297544ba91423faa880129cfd',1.79854114503221273416e+09,'{"key":"gate:84d0cbf297544ba91423faa880129cfd","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Total the cart\nIts check on GitHub says what to do.","repository_id":900100200,"number":5,"url":"http://127.0.0.1:36701/acme/shop/pull/5","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('blocked issues:900100200:1@1798541145.9643824',1.79854114597185802456e+09,'{"key":"blocked issues:900100200:1@1798541145.9643824","kind":"idle","level":"notice","title":"Blocked issues","body":"acme/shop#1 \"Total the cart\" has been blocked for 1 minute: Paused on request.\n\nMend the cause and comment `/jkz resume` on the issue, or end the run with `/jkz stop`.","repository_id":900100200,"number":1,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:9d3a962a042689f1be0fb2c3c31e86cc',1.79854115162738919259e+09,'{"key":"gate:9d3a962a042689f1be0fb2c3c31e86cc","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":7,"url":"http://127.0.0.1:36701/acme/shop/pull/7","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('bypass:subject-900100200-7:bypass:3000000101',1.79854115223695063593e+09,'{"key":"bypass:subject-900100200-7:bypass:3000000101","kind":"bypass","level":"error","title":"The gate was bypassed","body":"Commit c5c90c0: merge into main by admin.","repository_id":900100200,"number":7,"url":"http://127.0.0.1:36701/acme/shop/pull/7","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:2f541b8fc765b5ccdea8003c90bcdd21',1.7985411540703554154e+09,'{"key":"gate:2f541b8fc765b5ccdea8003c90bcdd21","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Revert #7, which bypassed the merge gate\nIts check on GitHub says what to do.","repository_id":900100200,"number":8,"url":"http://127.0.0.1:36701/acme/shop/pull/8","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:ec3ab03b241d7ab6e19b2415f58785b9',1.79854115533285093312e+09,'{"key":"gate:ec3ab03b241d7ab6e19b2415f58785b9","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":2,"url":"http://127.0.0.1:36701/acme/shop/pull/2","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:211379a63d0a05cc5dea1fd73aa6735a',1.79854115711542868619e+09,'{"key":"gate:211379a63d0a05cc5dea1fd73aa6735a","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":9,"url":"http://127.0.0.1:36701/acme/shop/pull/9","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:e7eace506b1da33d56435c48f7ebd179',1.79854115736289811135e+09,'{"key":"gate:e7eace506b1da33d56435c48f7ebd179","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":9,"url":"http://127.0.0.1:36701/acme/shop/pull/9","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:service:127.0.0.1:36609/bf52@1798541185.7459009',1.79854118574770903589e+09,'{"key":"agent errors:service:127.0.0.1:36609/bf52@1798541185.7459009","kind":"alert","level":"warning","title":"Agent errors","body":"3 calls to 127.0.0.1:36609/bf52 failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:900100200:10@1798541185.7459009',1.79854118576028418536e+09,'{"key":"agent errors:900100200:10@1798541185.7459009","kind":"alert","level":"warning","title":"Agent errors","body":"The review job of acme/shop#10 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":10,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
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
INSERT INTO "redeliveries" VALUES('4a1eea7d-ec9a-4511-90d5-1a46b1220995',129,1798541179.0,'issue_comment',1,'failed to connect to host','created',900100200,1.79854118652917385106e+09);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	full_name TEXT NOT NULL, absence TEXT, removed_at DOUBLE, watched_id BIGINT, watched_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(900100200,77001,'acme/shop',NULL,NULL,3000000121,1798541163.0);
CREATE TABLE requests (
	token TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	request TEXT NOT NULL, 
	confirmed_at DOUBLE, 
	PRIMARY KEY (token)
);
INSERT INTO "requests" VALUES('df19eee62cd70da81592d0cefb10c2bc','subject-900100200-2','{"token":"df19eee62cd70da81592d0cefb10c2bc","kind":"approval","login":"admin","at":1798541135.0,"repository":"acme/shop","number":2,"title":"A change","url":"http://127.0.0.1:36701/acme/shop/pull/2","sha":"ac3df5ab6531b48bfcfd7b65284e86cf29b20b09","base_ref":"main","reason":"","report_url":"http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000028","cautions":["admin dismissed M1 The caller appends a sentinel: größer 100% 🙂"]}',NULL);
INSERT INTO "requests" VALUES('a09588a04c52d64a50393d6eca54e67f','subject-900100200-9','{"token":"a09588a04c52d64a50393d6eca54e67f","kind":"approval","login":"admin","at":1798541157.0,"repository":"acme/shop","number":9,"title":"A change","url":"http://127.0.0.1:36701/acme/shop/pull/9","sha":"03a22a34604bc3d94f2cb816946c96e4b1c74f0d","base_ref":"main","reason":"","report_url":"http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000114","cautions":[]}',1.7985411604018776417e+09);
CREATE TABLE reverts (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number)
);
INSERT INTO "reverts" VALUES(900100200,8,'65a16ec1087b389621c1f7c0ac0fdfc65ffe3781');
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
INSERT INTO "rounds" VALUES('309504d4bd3d6bf314f8c6e75ec511d1','subject-900100200-1','size','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','9ff6b06c59ab8c215d66703f9f7fb6a3:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":1,"plan":null,"feedback":[],"branch":"jkz/issue-1","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854112977997231482e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"complexity":"standard","confidence":"high","reasoning":"The issue says what to change.","schema":"sizing/v1","recommended_pipeline":"standard","signals":{"files":[],"layers":[],"design_words":[],"compliance_words":[],"security_words":[],"trivial_words":[],"code_blocks":0,"acceptance_criteria":0,"words":7},"decided_by":"model","models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','classifier',1.79854113036761379239e+09);
INSERT INTO "rounds" VALUES('5303bcfa5835695f548c7c1601dcbed3','subject-900100200-1','plan','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','9ff6b06c59ab8c215d66703f9f7fb6a3:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":1,"plan":null,"feedback":[],"branch":"jkz/issue-1","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79854113051821303372e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"schema":"plan/v1","round":1,"commit":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','curator',1.79854113152780461311e+09);
INSERT INTO "rounds" VALUES('048091f7267c8e7575a4f5be45ee5d3d','subject-900100200-2','review','ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854113350021028519e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"ac3df5ab6531b48bfcfd7b65284e86cf29b20b09"},"agents":true,"qa":false,"verdict":"PASS_WITH_MINOR_FINDINGS","findings":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4},"reproduction":null}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3},"reproduction":null},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"earlier":[],"issued":{"major":1,"minor":1},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"074bb1473391ebd75d47ccce8b938302bd960767","patch_id":"69d4d5452d57716ca4be23abf423e11a","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"ac3df5ab6531b48bfcfd7b65284e86cf29b20b09"},"status":"proposed","approved_by":null,"decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":null}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"ac3df5ab6531b48bfcfd7b65284e86cf29b20b09"},"status":"approved","approved_by":"admin","decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":3}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,NULL,'triage',1.79854113470347905159e+09);
INSERT INTO "rounds" VALUES('624b6fb85c5181be2305ace68b5a7a5f','subject-900100200-2','threads','ac3df5ab6531b48bfcfd7b65284e86cf29b20b09','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','comment:3000000042:000','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":1,"open":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4},"reproduction":null}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3},"reproduction":null},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"issued":{"major":1,"minor":1},"change":"ad16a372aa012fc4449b646403968dfa","leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[{"id":"PRRT_MzAwMDAwMDA0MA","author":"rabbit[bot]","path":"shop/cart.py","line":2,"outdated":false,"body":"Start at zero?"}],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79854113615982317926e+09,NULL,NULL,NULL,NULL,NULL,'{"schema":"threads/v1","head":"ac3df5ab6531b48bfcfd7b65284e86cf29b20b09","threads":{"PRRT_MzAwMDAwMDA0MA":{"finding_id":"T1","classification":"VALID","reason":"I read it.","location":null}},"models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,'classifier',1.79854113702058267592e+09);
INSERT INTO "rounds" VALUES('33d32991b9a9eb503cd69979cef2d8bc','subject-900100200-4','size','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','bc4c6d9263548a62e634fb73b533b9cf:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":null,"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854113745996618267e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"complexity":"standard","confidence":"high","reasoning":"The issue says what to change.","schema":"sizing/v1","recommended_pipeline":"standard","signals":{"files":[],"layers":[],"design_words":[],"compliance_words":[],"security_words":[],"trivial_words":[],"code_blocks":0,"acceptance_criteria":0,"words":7},"decided_by":"model","models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','classifier',1.79854113790894389155e+09);
INSERT INTO "rounds" VALUES('71fcd7ca9befb31113188656369b9669','subject-900100200-4','plan','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','bc4c6d9263548a62e634fb73b533b9cf:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":null,"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79854113803902816767e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"schema":"plan/v1","round":1,"commit":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','curator',1.79854113904271793364e+09);
INSERT INTO "rounds" VALUES('0d31c404d4a323e60e11a15107c21b9c','subject-900100200-4','build','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','bc4c6d9263548a62e634fb73b533b9cf:1','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":{"schema":"plan/v1","round":1,"commit":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"jkz/issue-4","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',2,1,1.7985411395402843952e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"b9ae123008e2a6271775395bbdd12b098b400f25","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','builder',1.79854114148126387594e+09);
INSERT INTO "rounds" VALUES('35510aed141fb0bb878c6d9b1d81b261','subject-900100200-5','review','b9ae123008e2a6271775395bbdd12b098b400f25','main','f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b','','{"title":"Total the cart","body":"<!-- jkz:run:bc4c6d9263548a62e634fb73b533b9cf -->\nCloses #4. A model wrote this change, with approved plan 1. `writer` started the run.\n\nMade the change.\n\n**Verification:** none, since `pipeline.verify` is not set.\n\n<sub>Builder: `builder`. Cost: unknown, for 120 tokens.</sub>","issues":[{"number":4,"title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"]}],"labels":[],"by_writer":false,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":4,"plan":{"schema":"plan/v1","round":1,"commit":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854114197757506375e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"b9ae123008e2a6271775395bbdd12b098b400f25"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"aa36a4ab314d79e092e510a252c12c8e581811b1","patch_id":"ec3d00920a4b25c71f361f8fb962a984","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"b9ae123008e2a6271775395bbdd12b098b400f25"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"b9ae123008e2a6271775395bbdd12b098b400f25"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79854114440687298769e+09);
INSERT INTO "rounds" VALUES('c5ca541478ca77c49548f626e14200f0','subject-900100200-6','build','02d3cabf59d29e4afb8db7c87b2883a9671eb9fd','main','02d3cabf59d29e4afb8db7c87b2883a9671eb9fd','e31a4f1f8f2d1bdc7a8fd9608d508dcc:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["jkz:ready","complexity:quick"],"by_writer":false,"may_run":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":6,"plan":null,"feedback":[],"branch":"jkz/issue-6","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','superseded',0,1,1.79854114751980519292e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'builder',1.79854114936417031284e+09);
INSERT INTO "rounds" VALUES('8fa03227d6ba983e68ad325dd8b35d49','subject-900100200-7','review','011bf9a3a0b9b00f3283c2a177dc47602dc87080','main','02d3cabf59d29e4afb8db7c87b2883a9671eb9fd','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854115018051290511e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","head":"011bf9a3a0b9b00f3283c2a177dc47602dc87080"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":null,"new_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","patch_id":"672c8cb6ee7cb788437d97b515aec58f","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","head":"011bf9a3a0b9b00f3283c2a177dc47602dc87080"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"02d3cabf59d29e4afb8db7c87b2883a9671eb9fd","head":"011bf9a3a0b9b00f3283c2a177dc47602dc87080"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79854115143435931201e+09);
INSERT INTO "rounds" VALUES('22f33d4a5b0b12020fc401442cb32434','subject-900100200-8','review','65a16ec1087b389621c1f7c0ac0fdfc65ffe3781','main','c5c90c04ede6483d97cf0ad6cef6d41f8644c23c','','{"title":"Revert #7, which bypassed the merge gate","body":"<!-- jkz:revert:7 -->\n`admin` merged #7 into `main` while `jkz/merge-gate` was not open.\n\nMerge this to undo the change, or close it to keep the change. jkz opens no second revert.","issues":[],"labels":[],"by_writer":false,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.7985411526713094712e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"65a16ec1087b389621c1f7c0ac0fdfc65ffe3781"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","new_blob":null,"patch_id":"234dfa888f31d8f823fe3b139c85bd50","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"65a16ec1087b389621c1f7c0ac0fdfc65ffe3781"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"65a16ec1087b389621c1f7c0ac0fdfc65ffe3781"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.7985411539023008346e+09);
INSERT INTO "rounds" VALUES('13df039bc647a307a0ec7a2ff8c56083','subject-900100200-9','review','03a22a34604bc3d94f2cb816946c96e4b1c74f0d','main','c5c90c04ede6483d97cf0ad6cef6d41f8644c23c','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79854115577915406225e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"03a22a34604bc3d94f2cb816946c96e4b1c74f0d"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"queued.txt","old_blob":null,"new_blob":"0a7c7555ef3aeb2960f09df09ff43dd6655195dd","patch_id":"e9eaf922a3c8f7c6054d1a606fece614","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"03a22a34604bc3d94f2cb816946c96e4b1c74f0d"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","head":"03a22a34604bc3d94f2cb816946c96e4b1c74f0d"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79854115692553496357e+09);
INSERT INTO "rounds" VALUES('8f45fa2c73cd2ae20d4d7d0a25bc7ac2','subject-900100200-10','review','582fa8ef7d00ff990dee42f45af95d30051c8dcb','main','c5c90c04ede6483d97cf0ad6cef6d41f8644c23c','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"may_run":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10,"memory":true,"prove":false,"test":null},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c5c90c04ede6483d97cf0ad6cef6d41f8644c23c","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','failed',0,1,1.79854116322556209558e+09,NULL,'The judge step failed. The model is unavailable (HTTP 500). It said: "A scripted failure."',NULL,NULL,NULL,NULL,NULL,NULL,'judge',1.79854117879533815385e+09);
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
INSERT INTO "runs" VALUES('9ff6b06c59ab8c215d66703f9f7fb6a3',900100200,'blocked',1.79854113226230716707e+09,'{"id":"9ff6b06c59ab8c215d66703f9f7fb6a3","issue":1,"position":0,"version":3,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"],"is_feature":false,"base_ref":"main","moves":[{"phase":"ready","at":1798541129.5423555,"reason":"Started.","by":"writer"},{"phase":"planning","at":1798541130.404925,"reason":"The classifier says standard.","by":null},{"phase":"blocked","at":1798541132.2070076,"reason":"Plan 1 is rejected.","by":"(telegram 7000000001)"}],"quick":false,"halt":{"cause":"person","number":1,"way_on":"","faults":[],"change":null},"ending":null,"resume_to":"planning","feedback":[],"rejections":0,"kept_job":"5303bcfa5835695f548c7c1601dcbed3","plan":null,"built":null,"replanned_for":null,"pull":null,"head":null,"round_id":null,"stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',1,0,3,NULL);
INSERT INTO "runs" VALUES('bc4c6d9263548a62e634fb73b533b9cf',900100200,'ended',1.79854114661173582079e+09,'{"id":"bc4c6d9263548a62e634fb73b533b9cf","issue":4,"position":0,"version":10,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"],"is_feature":false,"base_ref":"main","moves":[{"phase":"ready","at":1798541137.3787296,"reason":"Started.","by":"writer"},{"phase":"planning","at":1798541137.950825,"reason":"The classifier says standard.","by":null},{"phase":"building","at":1798541139.4217355,"reason":"Plan 1 is approved.","by":"admin"},{"phase":"reviewing","at":1798541141.5306475,"reason":"The change is pushed.","by":null},{"phase":"approved","at":1798541144.7394927,"reason":"The review passed.","by":null},{"phase":"ended","at":1798541146.42557,"reason":"The pull request was merged.","by":null}],"quick":false,"halt":null,"ending":"merged","resume_to":"approved","feedback":[],"rejections":0,"kept_job":null,"plan":{"schema":"plan/v1","round":1,"commit":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"built":{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"f8f84fb44b85a3f51c7b065f22f0cb6314cbab5b","head":"b9ae123008e2a6271775395bbdd12b098b400f25","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"replanned_for":null,"pull":5,"head":"b9ae123008e2a6271775395bbdd12b098b400f25","round_id":"35510aed141fb0bb878c6d9b1d81b261","stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',4,0,10,5);
INSERT INTO "runs" VALUES('e31a4f1f8f2d1bdc7a8fd9608d508dcc',900100200,'ended',1.79854114935116910934e+09,'{"id":"e31a4f1f8f2d1bdc7a8fd9608d508dcc","issue":6,"position":0,"version":3,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["jkz:ready","complexity:quick"],"is_feature":true,"base_ref":"main","moves":[{"phase":"ready","at":1798541147.3932397,"reason":"Started.","by":"writer"},{"phase":"building","at":1798541147.3932397,"reason":"Its label says quick.","by":null},{"phase":"ended","at":1798541149.2679362,"reason":"Stopped.","by":"writer"}],"quick":true,"halt":null,"ending":"stopped","resume_to":"building","feedback":[],"rejections":0,"kept_job":null,"plan":null,"built":null,"replanned_for":null,"pull":null,"head":null,"round_id":null,"stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',6,0,3,NULL);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('passphrase','$argon2id$v=19$m=65536,t=3,p=4$6yVHlanq7usbns72XrtnsQ$A857KODtoNnZxXTCxsebOppl6O0L7h/o+y8Tj5xjzKM');
CREATE TABLE sends (
	installation_id BIGINT NOT NULL, 
	serial BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id, serial)
);
INSERT INTO "sends" VALUES(77001,1,1.79854112979308605191e+09);
INSERT INTO "sends" VALUES(77001,2,1.79854112983845019343e+09);
INSERT INTO "sends" VALUES(77001,3,1.7985411299068367481e+09);
INSERT INTO "sends" VALUES(77001,4,1.79854113012868118285e+09);
INSERT INTO "sends" VALUES(77001,5,1.79854113046694517137e+09);
INSERT INTO "sends" VALUES(77001,6,1.79854113052867984777e+09);
INSERT INTO "sends" VALUES(77001,7,1.79854113054539060589e+09);
INSERT INTO "sends" VALUES(77001,8,1.79854113055940771108e+09);
INSERT INTO "sends" VALUES(77001,9,1.79854113058165144918e+09);
INSERT INTO "sends" VALUES(77001,10,1.79854113164257431033e+09);
INSERT INTO "sends" VALUES(77001,11,1.79854113169459748269e+09);
INSERT INTO "sends" VALUES(77001,12,1.79854113172312068936e+09);
INSERT INTO "sends" VALUES(77001,13,1.79854113228271031378e+09);
INSERT INTO "sends" VALUES(77001,14,1.79854113232299709325e+09);
INSERT INTO "sends" VALUES(77001,15,1.7985411323543555736e+09);
INSERT INTO "sends" VALUES(77001,16,1.79854113236493062975e+09);
INSERT INTO "sends" VALUES(77001,17,1.79854113240666317946e+09);
INSERT INTO "sends" VALUES(77001,18,1.79854113352054929735e+09);
INSERT INTO "sends" VALUES(77001,19,1.79854113483126831058e+09);
INSERT INTO "sends" VALUES(77001,20,1.79854113488203239436e+09);
INSERT INTO "sends" VALUES(77001,21,1.7985411349306869507e+09);
INSERT INTO "sends" VALUES(77001,22,1.79854113530909705156e+09);
INSERT INTO "sends" VALUES(77001,23,1.79854113537037897108e+09);
INSERT INTO "sends" VALUES(77001,24,1.79854113541459918017e+09);
INSERT INTO "sends" VALUES(77001,25,1.79854113545790982248e+09);
INSERT INTO "sends" VALUES(77001,26,1.79854113551039052013e+09);
INSERT INTO "sends" VALUES(77001,27,1.79854113620236968993e+09);
INSERT INTO "sends" VALUES(77001,28,1.79854113716845107071e+09);
INSERT INTO "sends" VALUES(77001,29,1.79854113719864583016e+09);
INSERT INTO "sends" VALUES(77001,30,1.79854113746973919866e+09);
INSERT INTO "sends" VALUES(77001,31,1.79854113749745845793e+09);
INSERT INTO "sends" VALUES(77001,32,1.79854113752098512648e+09);
INSERT INTO "sends" VALUES(77001,33,1.79854113799631404879e+09);
INSERT INTO "sends" VALUES(77001,34,1.79854113805010557176e+09);
INSERT INTO "sends" VALUES(77001,35,1.79854113806716609004e+09);
INSERT INTO "sends" VALUES(77001,36,1.79854113809850621225e+09);
INSERT INTO "sends" VALUES(77001,37,1.79854113914673614501e+09);
INSERT INTO "sends" VALUES(77001,38,1.79854113919827580448e+09);
INSERT INTO "sends" VALUES(77001,39,1.79854113924223947529e+09);
INSERT INTO "sends" VALUES(77001,40,1.79854113951431894297e+09);
INSERT INTO "sends" VALUES(77001,41,1.79854113956628060343e+09);
INSERT INTO "sends" VALUES(77001,42,1.79854113958511114125e+09);
INSERT INTO "sends" VALUES(77001,43,1.79854113961405897136e+09);
INSERT INTO "sends" VALUES(77001,44,1.79854113962975502012e+09);
INSERT INTO "sends" VALUES(77001,45,1.79854113965846371643e+09);
INSERT INTO "sends" VALUES(77001,46,1.79854114161748981481e+09);
INSERT INTO "sends" VALUES(77001,47,1.79854114177564907068e+09);
INSERT INTO "sends" VALUES(77001,48,1.79854114178807020186e+09);
INSERT INTO "sends" VALUES(77001,49,1.79854114181469202041e+09);
INSERT INTO "sends" VALUES(77001,50,1.79854114207147717475e+09);
INSERT INTO "sends" VALUES(77001,51,1.79854114236499643326e+09);
INSERT INTO "sends" VALUES(77001,52,1.79854114463467979435e+09);
INSERT INTO "sends" VALUES(77001,53,1.79854114491506123538e+09);
INSERT INTO "sends" VALUES(77001,54,1.79854114506111049647e+09);
INSERT INTO "sends" VALUES(77001,55,1.79854114528361129759e+09);
INSERT INTO "sends" VALUES(77001,56,1.7985411453074686527e+09);
INSERT INTO "sends" VALUES(77001,57,1.79854114534804725641e+09);
INSERT INTO "sends" VALUES(77001,58,1.79854114569614434242e+09);
INSERT INTO "sends" VALUES(77001,59,1.79854114573167228694e+09);
INSERT INTO "sends" VALUES(77001,60,1.79854114624352121355e+09);
INSERT INTO "sends" VALUES(77001,61,1.79854114681937026975e+09);
INSERT INTO "sends" VALUES(77001,62,1.79854114683527207367e+09);
INSERT INTO "sends" VALUES(77001,63,1.79854114685953283313e+09);
INSERT INTO "sends" VALUES(77001,64,1.79854114754042983051e+09);
INSERT INTO "sends" VALUES(77001,65,1.79854114755917239183e+09);
INSERT INTO "sends" VALUES(77001,66,1.79854114759038710594e+09);
INSERT INTO "sends" VALUES(77001,67,1.79854114764071726798e+09);
INSERT INTO "sends" VALUES(77001,68,1.79854114939371109013e+09);
INSERT INTO "sends" VALUES(77001,69,1.79854114942918968198e+09);
INSERT INTO "sends" VALUES(77001,70,1.79854114944841575627e+09);
INSERT INTO "sends" VALUES(77001,71,1.79854114948228836065e+09);
INSERT INTO "sends" VALUES(77001,72,1.79854115021560692785e+09);
INSERT INTO "sends" VALUES(77001,73,1.79854115160303902631e+09);
INSERT INTO "sends" VALUES(77001,74,1.79854115163864707949e+09);
INSERT INTO "sends" VALUES(77001,75,1.79854115227048635483e+09);
INSERT INTO "sends" VALUES(77001,76,1.79854115242663812638e+09);
INSERT INTO "sends" VALUES(77001,77,1.79854115270423150062e+09);
INSERT INTO "sends" VALUES(77001,78,1.79854115402766132352e+09);
INSERT INTO "sends" VALUES(77001,79,1.79854115407858824735e+09);
INSERT INTO "sends" VALUES(77001,80,1.79854115535839128494e+09);
INSERT INTO "sends" VALUES(77001,81,1.79854115580663204195e+09);
INSERT INTO "sends" VALUES(77001,82,1.7985411570564770699e+09);
INSERT INTO "sends" VALUES(77001,83,1.79854115712636828425e+09);
INSERT INTO "sends" VALUES(77001,84,1.79854115737032794952e+09);
INSERT INTO "sends" VALUES(77001,85,1.7985411574133815765e+09);
INSERT INTO "sends" VALUES(77001,86,1.79854116218202137941e+09);
INSERT INTO "sends" VALUES(77001,87,1.79854116271487259864e+09);
INSERT INTO "sends" VALUES(77001,88,1.79854116274655437476e+09);
INSERT INTO "sends" VALUES(77001,89,1.79854116325332903866e+09);
INSERT INTO "sends" VALUES(77001,90,1.79854116423652195927e+09);
INSERT INTO "sends" VALUES(77001,91,1.79854117894647741321e+09);
INSERT INTO "sends" VALUES(77001,92,1.7985411879277129173e+09);
CREATE TABLE steps (
	"key" TEXT NOT NULL, 
	round_id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "steps" VALUES('2dff87dacf1b4e54e8cea7a0758cb8e524cbe90027b7c19f2ca51a788c09c733','309504d4bd3d6bf314f8c6e75ec511d1','classifier','{"answer":"{\"complexity\":\"standard\",\"confidence\":\"high\",\"reasoning\":\"The issue says what to change.\"}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113036228418351e+09);
INSERT INTO "steps" VALUES('2fe70a7269958c3fcca9054729c7b7c5f87fa264c21a5439b01e02fa1c817b16','5303bcfa5835695f548c7c1601dcbed3','architect','{"answer":"{\"scope\":{\"summary\":\"Add a cart that can total its items.\",\"left_out\":[\"Discounts.\"]},\"steps\":[\"Write `total(items)`, which adds up the prices.\"],\"files\":[{\"path\":\"shop/cart.py\",\"action\":\"create\",\"purpose\":\"The cart and its total.\"}],\"risks\":[],\"acceptance_criteria\":[\"Two items at 3 and 4 total 7.\"],\"tests\":[\"A cart with two items.\"],\"decisions\":[],\"questions\":[]}","model":"architect","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113128994655607e+09);
INSERT INTO "steps" VALUES('e77c62c80e844fd732a4f7934446168ed71794c20e9d86b04294b910f1a503d5','5303bcfa5835695f548c7c1601dcbed3','auditor','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"auditor","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113140389871598e+09);
INSERT INTO "steps" VALUES('f33c3309a0a5465b264464f91a0f1821ddff06984de18daced21cb2547281946','5303bcfa5835695f548c7c1601dcbed3','curator','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"curator","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113152194190023e+09);
INSERT INTO "steps" VALUES('704af952618bdc5ef1894365c14c51c4a48e7add1cef7379076b3921aa3a16c5','048091f7267c8e7575a4f5be45ee5d3d','judge','{"answer":"{\"verdict\":\"CHANGES_REQUIRED\",\"findings\":[{\"severity\":\"major\",\"title\":\"Loop reads one item past the end\",\"evidence\":\"With one item, `i` reaches 1.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":3,\"quote\":\"    for i in range(len(items) + 1):\"},\"replacement\":null},{\"severity\":\"minor\",\"title\":\"Prices are summed as floats\",\"evidence\":\"0.1 + 0.2 is not 0.3.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":4,\"quote\":\"        amount += items[i].price\"},\"replacement\":null}],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113442220616336e+09);
INSERT INTO "steps" VALUES('788e9f9b506f631fd3f9eefc5cab48373dc6f3ba30e561827fb61348ac62aeb2','048091f7267c8e7575a4f5be45ee5d3d','inspector','{"answer":"{\"rulings\":[{\"finding_id\":\"M1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null},{\"finding_id\":\"MIN1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null}],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113456618475912e+09);
INSERT INTO "steps" VALUES('66dc85d20f668dcfc6004daa06c30d73dad32d4be40e4a3f1fe571b092895598','048091f7267c8e7575a4f5be45ee5d3d','triage','{"answer":"{\"decisions\":[{\"finding_id\":\"M1\",\"decision\":\"FIX_NOW\",\"rationale\":\"It is beside this change.\",\"followup\":null},{\"finding_id\":\"MIN1\",\"decision\":\"DEFER\",\"rationale\":\"It is beside this change.\",\"followup\":{\"title\":\"Sum prices as decimals (MIN1)\",\"recommended_action\":\"Use `Decimal` in the cart.\",\"acceptance_criteria\":[\"Three items at 0.10 total 0.30\"]}}]}","model":"triage","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113469816970826e+09);
INSERT INTO "steps" VALUES('72cf548b61dccb5f67ab58230d3e9275041e8523de81f37ad1a0733e90bca241','624b6fb85c5181be2305ace68b5a7a5f','classifier','{"answer":"{\"threads\":[{\"finding_id\":\"T1\",\"classification\":\"VALID\",\"reason\":\"I read it.\",\"location\":null}]}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113701444864271e+09);
INSERT INTO "steps" VALUES('0456a314aa3fb8030eb6955aff20038f35f66b2c5f1efd97cfc3e66d2a40f3f1','33d32991b9a9eb503cd69979cef2d8bc','classifier','{"answer":"{\"complexity\":\"standard\",\"confidence\":\"high\",\"reasoning\":\"The issue says what to change.\"}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113789879131312e+09);
INSERT INTO "steps" VALUES('1cfde0c9e7e4d98bf0c9c5736f357249fd5e5e9dadd90869805b7850a8e6cdb3','71fcd7ca9befb31113188656369b9669','architect','{"answer":"{\"scope\":{\"summary\":\"Add a cart that can total its items.\",\"left_out\":[\"Discounts.\"]},\"steps\":[\"Write `total(items)`, which adds up the prices.\"],\"files\":[{\"path\":\"shop/cart.py\",\"action\":\"create\",\"purpose\":\"The cart and its total.\"}],\"risks\":[],\"acceptance_criteria\":[\"Two items at 3 and 4 total 7.\"],\"tests\":[\"A cart with two items.\"],\"decisions\":[],\"questions\":[]}","model":"architect","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113871406722066e+09);
INSERT INTO "steps" VALUES('f941e14bc4b366c8993054e7b7a516e70e14566d432db5beed8037489ce10d23','71fcd7ca9befb31113188656369b9669','auditor','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"auditor","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113889849257469e+09);
INSERT INTO "steps" VALUES('8e362394a870ecf178082dfcacb8f591f767760283e6231f426e81cb59b9ee08','71fcd7ca9befb31113188656369b9669','curator','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"curator","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854113903385663033e+09);
INSERT INTO "steps" VALUES('8ebc0cc389855d3fc8b3d4fb6ae5acc0d47eee17eeb0eb41416fe84341712047','35510aed141fb0bb878c6d9b1d81b261','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854114340817689901e+09);
INSERT INTO "steps" VALUES('879c9680e1eeddcc4c51d2911aa7c5501cdbd278640006440ed9d68191918d56','35510aed141fb0bb878c6d9b1d81b261','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854114419686484339e+09);
INSERT INTO "steps" VALUES('d4a1525c3e1d1aa3343d9c8f86a679a44ac83aefe2b893c3457db53fb2958472','8fa03227d6ba983e68ad325dd8b35d49','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854115125476956369e+09);
INSERT INTO "steps" VALUES('8d5f86fe6dd53a67f6e6a7a1a7aa6a4e3a0d90af45825076872d120234a36148','8fa03227d6ba983e68ad325dd8b35d49','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854115141712212564e+09);
INSERT INTO "steps" VALUES('04e132249de6b4af3d7d05e520f3cfce416a655809da3a79c36a2b7064ba08c4','22f33d4a5b0b12020fc401442cb32434','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854115372737050062e+09);
INSERT INTO "steps" VALUES('f1c2f634b118c0653668023852b8d07743c2a2043949c9287b62deec5dc06c01','22f33d4a5b0b12020fc401442cb32434','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.798541153882091999e+09);
INSERT INTO "steps" VALUES('74aa61a50e5d044d5b2f0e3082dbdd89b24e89dd80ee4aafcde8c2430bd44886','13df039bc647a307a0ec7a2ff8c56083','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854115673800683027e+09);
INSERT INTO "steps" VALUES('aed2f3342e6dd99e1ef6e1b370d37c788edab78304bca06a2715493c62b5a6aa','13df039bc647a307a0ec7a2ff8c56083','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79854115690884780887e+09);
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
INSERT INTO "subjects" VALUES('subject',2,0,NULL,NULL,NULL,NULL,1.79854118581139349941e+09,NULL);
INSERT INTO "subjects" VALUES('subject-deliveries',2,0,NULL,NULL,NULL,NULL,1.79854118653413057324e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200',3,0,900100200,NULL,NULL,NULL,1.7985411867540986538e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-branches',5,0,900100200,NULL,NULL,NULL,1.79854118693164348602e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-1',11,0,900100200,1,NULL,NULL,1.7985411881105844975e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-2',9,0,900100200,2,NULL,NULL,1.79854118732762145995e+09,'2026-12-29T10:45:37Z ac3df5ab6531b48bfcfd7b65284e86cf29b20b09 main');
INSERT INTO "subjects" VALUES('subject-900100200-4',24,0,900100200,4,NULL,NULL,1.79854114689401507372e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-5',7,0,900100200,5,NULL,NULL,1798541147.26585,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-6',5,0,900100200,6,NULL,NULL,1.7985411495233516693e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-7',4,0,900100200,7,NULL,NULL,1.79854115259476113322e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-8',4,0,900100200,8,NULL,NULL,1.79854118750130677218e+09,'2026-12-29T10:45:54Z 65a16ec1087b389621c1f7c0ac0fdfc65ffe3781 main');
INSERT INTO "subjects" VALUES('subject-900100200-9',5,0,900100200,9,NULL,NULL,1.79854118768867421145e+09,'2026-12-29T10:45:57Z 03a22a34604bc3d94f2cb816946c96e4b1c74f0d main');
INSERT INTO "subjects" VALUES('subject-900100200-queue',3,0,900100200,NULL,NULL,NULL,1.7985411883100516796e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-10',5,0,900100200,10,NULL,NULL,1.79854118797687125203e+09,'2026-12-29T10:46:19Z 582fa8ef7d00ff990dee42f45af95d30051c8dcb main');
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
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','seconds',2.38793176000172024942e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','calls',3.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','input_tokens',300.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','output_tokens',60.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','seconds',2.38793176000172024942e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','seconds',2.38793176000172024942e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','seconds',1.52670063000186928547e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','seconds',1.52670063000186928547e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','seconds',1.52670063000186928547e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','seconds',3.56784149998929933644e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','seconds',3.56784149998929933644e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','seconds',3.56784149998929933644e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','seconds',3.03457039999557309783e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','seconds',3.03457039999557309783e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','seconds',3.03457039999557309783e-02);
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
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','seconds',6.54204391999883227981e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','calls',8.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','seconds',6.54204391999883227981e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','seconds',5.11683414999879460083e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','seconds',7.13356190003651136066e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','seconds',7.13356190003651136066e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','seconds',7.13356190003651136066e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','seconds',1.73153709999951388454e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','seconds',1.73153709999951388454e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','seconds',1.73153709999951388454e-02);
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
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','seconds',4.51190980000092167756e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','calls',3.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','input_tokens',300.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','output_tokens',60.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','seconds',4.51190980000092167756e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','seconds',4.51190980000092167756e-01);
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
INSERT INTO "sums" VALUES(0,'totals',0,'judge unavailable','seconds',1.42520977000003767898e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','failed',3.0);
CREATE TABLE taught (
	subject TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	PRIMARY KEY (subject, "key")
);
INSERT INTO "taught" VALUES('subject-900100200-2','confirmed:a38c01394db34f86fa7f435aa197802c');
INSERT INTO "taught" VALUES('subject-900100200-2','round:048091f7267c8e7575a4f5be45ee5d3d');
INSERT INTO "taught" VALUES('subject-900100200-2','confirmed:faa2e6fe4ffecb90ff443e3bd70c65c0');
INSERT INTO "taught" VALUES('subject-900100200-2','dismissed:M1');
INSERT INTO "taught" VALUES('subject-900100200-5','round:35510aed141fb0bb878c6d9b1d81b261');
INSERT INTO "taught" VALUES('subject-900100200-7','round:8fa03227d6ba983e68ad325dd8b35d49');
INSERT INTO "taught" VALUES('subject-900100200-9','round:13df039bc647a307a0ec7a2ff8c56083');
CREATE TABLE throttles (
	name TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "throttles" VALUES('passphrase-shell',1.79854115987194514278e+09,0);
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
INSERT INTO "transcripts" VALUES('ebca3e3f1eff6cb3ab1253ca8053337a',1.79854113034577608107e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','classifier','=== ISSUE ===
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
</untrusted-ac07e203a37a6f56>','{"complexity": "standard", "confidence": "high", "reasoning": "The issue says what to change."}','309504d4bd3d6bf314f8c6e75ec511d1','14ecb9c4629f654f2433abda8a14db62');
INSERT INTO "transcripts" VALUES('c28c5ec374688a7580aaebf887ba336a',1.7985411312754278183e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','architect','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-7fc77fff1c60225a>','{"scope": {"summary": "Add a cart that can total its items.", "left_out": ["Discounts."]}, "steps": ["Write `total(items)`, which adds up the prices."], "files": [{"path": "shop/cart.py", "action": "create", "purpose": "The cart and its total."}], "risks": [], "acceptance_criteria": ["Two items at 3 and 4 total 7."], "tests": ["A cart with two items."], "decisions": [], "questions": []}','5303bcfa5835695f548c7c1601dcbed3','2802276eff025505e7f2d1ca94c25107');
INSERT INTO "transcripts" VALUES('06c9a801b20bbb89021846c6e8a4d84d',1.79854113139765572548e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','auditor','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-f53de39dd8738367>','{"verdict": "PASS", "findings": [], "limitations": ""}','5303bcfa5835695f548c7c1601dcbed3','2815b2d1f4ef74c4fe140ac8732c4332');
INSERT INTO "transcripts" VALUES('0cb4dc6420592a4ca672368bb4f7b118',1.79854113151017475126e+09,'9ff6b06c59ab8c215d66703f9f7fb6a3','curator','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','5303bcfa5835695f548c7c1601dcbed3','609029fa339ec9df2100fd1c6c143d97');
INSERT INTO "transcripts" VALUES('f74acb4aa921bfdac3de36608c0c7898',1.79854113440202593803e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-aac74c5919bcc312>','{"verdict": "CHANGES_REQUIRED", "findings": [{"severity": "major", "title": "Loop reads one item past the end", "evidence": "With one item, `i` reaches 1.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 3, "quote": "    for i in range(len(items) + 1):"}, "replacement": null}, {"severity": "minor", "title": "Prices are summed as floats", "evidence": "0.1 + 0.2 is not 0.3.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 4, "quote": "        amount += items[i].price"}, "replacement": null}], "limitations": ""}','048091f7267c8e7575a4f5be45ee5d3d','cee046c740c90b331d6f84bcd4e03b30');
INSERT INTO "transcripts" VALUES('d9dca3695d4ea7c873009b01e6809b87',1.79854113454995346069e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-76c9144a07d8cb55>','{"rulings": [{"finding_id": "M1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}, {"finding_id": "MIN1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}], "missed": []}','048091f7267c8e7575a4f5be45ee5d3d','704bae901364d15b88eccc878c09d1d6');
INSERT INTO "transcripts" VALUES('ad8a3ac0f6d4ac45dbcd12294eb31afd',1.79854113468174672124e+09,NULL,'triage','=== PULL REQUEST ===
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
</untrusted-1b50e2459974fd5e>','{"decisions": [{"finding_id": "M1", "decision": "FIX_NOW", "rationale": "It is beside this change.", "followup": null}, {"finding_id": "MIN1", "decision": "DEFER", "rationale": "It is beside this change.", "followup": {"title": "Sum prices as decimals (MIN1)", "recommended_action": "Use `Decimal` in the cart.", "acceptance_criteria": ["Three items at 0.10 total 0.30"]}}]}','048091f7267c8e7575a4f5be45ee5d3d','e8a2042242ccbc99eb279f2219e7a252');
INSERT INTO "transcripts" VALUES('6f7416e10fca48ab01354d6c9bc77b50',1.798541136997749567e+09,NULL,'classifier','=== PULL REQUEST ===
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
</untrusted-b3148a5bd4e75ddc>','{"threads": [{"finding_id": "T1", "classification": "VALID", "reason": "I read it.", "location": null}]}','624b6fb85c5181be2305ace68b5a7a5f','52fe2b5dc1e99762e73c33e760eb7791');
INSERT INTO "transcripts" VALUES('6fa9a35abcc965e6c3a58c60a1e59301',1.79854114956591367726e+09,'e31a4f1f8f2d1bdc7a8fd9608d508dcc','builder','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>

=== HISTORICAL PATTERNS ===
<untrusted-26ecd1731e823d28>
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-26ecd1731e823d28>
Past reviews here found these faults. Keep them in mind. They add nothing to your task.','{"status": "COMPLETE", "summary": "Made the change.", "deviations": [], "root_cause": null}','c5ca541478ca77c49548f626e14200f0','1d69ceb392c06c9766006e55dec4bfca');
INSERT INTO "transcripts" VALUES('d7862a20a889ff5215d09baf6b00df45',1.79854115122425246234e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"verdict": "PASS", "findings": [], "limitations": ""}','8fa03227d6ba983e68ad325dd8b35d49','9c1be50564090fe72344325b928bfc9a');
INSERT INTO "transcripts" VALUES('d557ebd8df2247fad19f8af9766e548f',1.79854115140790367126e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"rulings": [], "missed": []}','8fa03227d6ba983e68ad325dd8b35d49','11d7477edc3bdb9a089db00c91ea5128');
INSERT INTO "transcripts" VALUES('90defd94e5d973cd88225d84b6b63e0e',1.79854115370462918277e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"verdict": "PASS", "findings": [], "limitations": ""}','22f33d4a5b0b12020fc401442cb32434','d9bb82c3859add54f2d143d6f3283bbf');
INSERT INTO "transcripts" VALUES('abb889155c90e5ba28f384f898c63e3b',1.79854115386571836469e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"rulings": [], "missed": []}','22f33d4a5b0b12020fc401442cb32434','3f1991dc46d329d7264903b7be3fd970');
INSERT INTO "transcripts" VALUES('c1ca922adbd4ea8e1475d8709cb70be1',1.79854115671569466587e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"verdict": "PASS", "findings": [], "limitations": ""}','13df039bc647a307a0ec7a2ff8c56083','7d9edec8a8c57bfe82b02fbe66dd4f2e');
INSERT INTO "transcripts" VALUES('62304bc2603c66ca6355c3835b6f289f',1.7985411568776538372e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>

=== HISTORICAL PATTERNS ===
<untrusted-122f54e535a03624>
- Dismissed: Loop reads one item past the end. The caller appends a sentinel: größer 100% 🙂 (shop/cart.py)
- Real fault: Prices are summed as floats. Stop at the last item. (shop/cart.py)
</untrusted-122f54e535a03624>
These are from past reviews here. Look for the real faults. Do not raise a false alarm, or what a maintainer
dismissed, where its reason holds, in any file. They prove nothing: decide from the code.','{"rulings": [], "missed": []}','13df039bc647a307a0ec7a2ff8c56083','ee38c0ebc758d07dc0fa546421658334');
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
INSERT INTO "writes" VALUES('subject-900100200-1','status',1.79854112983008432389e+09,1,3000000011,1798541129.0,'IC_MzAwMDAwMDAxMQ','http://127.0.0.1:36701/acme/shop/issues/1#issuecomment-3000000011','fc7a869a1a6fff27fe98bdee5277d72404d13d189be11963eb50ba20d1f9ce5f',NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','sized:309504d4bd3d6bf314f8c6e75ec511d1',1.79854113040492510789e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','plan:5303bcfa5835695f548c7c1601dcbed3',1.79854113163799476625e+09,0,3000000020,1798541131.0,'IC_MzAwMDAwMDAyMA','http://127.0.0.1:36701/acme/shop/issues/1#issuecomment-3000000020','ef7f495fdaeba30a4edc4a5d3f43fd2ec58ee065d642497f8716de479838a9e9',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','report:048091f7267c8e7575a4f5be45ee5d3d',1.79854113481798577305e+09,0,3000000028,1798541134.0,'IC_MzAwMDAwMDAyOA','http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000028','96fd4de00d35c5c4bb00ecea5ee43fbd1b738812f631c3cb1b922f4348dfc0ac',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','inline:048091f7267c8e7575a4f5be45ee5d3d',1.7985411349259419441e+09,1,3000000029,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','follow-up:2:MIN1',1.79854113530334281919e+09,1,3,NULL,NULL,'http://127.0.0.1:36701/acme/shop/issues/3',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','resolved:PRRT_MzAwMDAwMDAzMA',1.79854113548437571524e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','reply:3000000034',1.79854113550089430816e+09,0,3000000038,1798541135.0,'IC_MzAwMDAwMDAzOA','http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000038','6810eb5d4de570ca8db27fb350f0b6052a36c32c3c832d9f3a74d506ee7a9031',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','reply:3000000042',1.79854113618911814684e+09,0,3000000043,1798541136.0,'IC_MzAwMDAwMDA0Mw','http://127.0.0.1:36701/acme/shop/pull/2#issuecomment-3000000043','0f705b81e8f723d5f119a1703e73ab574c6b780766d4fe5f408c8838ab49c56d',NULL);
INSERT INTO "writes" VALUES('subject-900100200-2','classified:624b6fb85c5181be2305ace68b5a7a5f:3000000041',1.79854113716183567047e+09,0,3000000045,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','status',1.79854113748080539705e+09,1,3000000053,1798541137.0,'IC_MzAwMDAwMDA1Mw','http://127.0.0.1:36701/acme/shop/issues/4#issuecomment-3000000053','5253dca2b2dab8bfda46e3f76b6b3f2b0e2d5d20b4f26c3daff686865b50512a',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','sized:33d32991b9a9eb503cd69979cef2d8bc',1.79854113795082497595e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','plan:71fcd7ca9befb31113188656369b9669',1.79854113913210272792e+09,0,3000000059,1798541139.0,'IC_MzAwMDAwMDA1OQ','http://127.0.0.1:36701/acme/shop/issues/4#issuecomment-3000000059','ce170182eeca149cf7b5e1dcb08659057f6d956f9eb4ad11edb84a27300b7002',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','reply:3000000060',1.79854113957921576505e+09,0,3000000061,1798541139.0,'IC_MzAwMDAwMDA2MQ','http://127.0.0.1:36701/acme/shop/issues/4#issuecomment-3000000061','e2695137a65c1291e1eaba748fa0426a0738b847336c7831b547cd519f3c4813',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','run:bc4c6d9263548a62e634fb73b533b9cf',1.79854114160909342771e+09,1,5,NULL,NULL,'http://127.0.0.1:36701/acme/shop/pull/5',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','report:35510aed141fb0bb878c6d9b1d81b261',1.79854114489961934087e+09,0,3000000072,1798541144.0,'IC_MzAwMDAwMDA3Mg','http://127.0.0.1:36701/acme/shop/pull/5#issuecomment-3000000072','4d350d68e991a4d082649dfdace8e571027f1dc27372c9305bab818439b9a097',NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','reply:3000000076',1.79854114572092151644e+09,0,3000000077,1798541145.0,'IC_MzAwMDAwMDA3Nw','http://127.0.0.1:36701/acme/shop/pull/5#issuecomment-3000000077','eef10797e531bd4256766c7a8d42514d594f798ac9858d153c87b69fc30ae1e3',NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','passed',1798541146.42557,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','status',1.79854114757977080339e+09,1,3000000091,1798541147.0,'IC_MzAwMDAwMDA5MQ','http://127.0.0.1:36701/acme/shop/issues/6#issuecomment-3000000091','3d760f7ad5cde01120bdadb0781f629d8438370855a6a07b19bd61ee84174943',NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','reply:3000000092',1.79854114938652443885e+09,0,3000000093,1798541149.0,'IC_MzAwMDAwMDA5Mw','http://127.0.0.1:36701/acme/shop/issues/6#issuecomment-3000000093','523417860cc206046e54a7e67cd9209b0a19c5e34ee30be52a1d02490dd5dac2',NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','report:8fa03227d6ba983e68ad325dd8b35d49',1.79854115159667706487e+09,0,3000000100,1798541151.0,'IC_MzAwMDAwMDEwMA','http://127.0.0.1:36701/acme/shop/pull/7#issuecomment-3000000100','62cf546c5d0526542a78db71860d9dee7b7b45494491c6537cd3ba5a8921d6ee',NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','revert:7',1.79854115225710535054e+09,1,8,NULL,NULL,'http://127.0.0.1:36701/acme/shop/pull/8',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','bypass:3000000101',1.7985411524166066647e+09,0,3000000104,1798541152.0,'IC_MzAwMDAwMDEwNA','http://127.0.0.1:36701/acme/shop/pull/7#issuecomment-3000000104','160326567221852e87a64f2c8760abcba8a0e2c9cdbfd0fbb41983d95f8e1b85',NULL);
INSERT INTO "writes" VALUES('subject-900100200-8','report:22f33d4a5b0b12020fc401442cb32434',1.79854115401973652836e+09,0,3000000107,1798541154.0,'IC_MzAwMDAwMDEwNw','http://127.0.0.1:36701/acme/shop/pull/8#issuecomment-3000000107','ccc111f0979003a1f04540c6dc2a4bfe19ea69fcf9cf53e4b398fb102c9d0ef1',NULL);
INSERT INTO "writes" VALUES('subject-900100200-9','report:13df039bc647a307a0ec7a2ff8c56083',1.79854115704819869994e+09,0,3000000114,1798541157.0,'IC_MzAwMDAwMDExNA','http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000114','6b50a0bb111f1d4193309cea717942fec1e4f5621979de4390ddfb04ad53aa0c',NULL);
INSERT INTO "writes" VALUES('subject-900100200-9','reply:3000000115',1.79854115740789532659e+09,0,3000000116,1798541157.0,'IC_MzAwMDAwMDExNg','http://127.0.0.1:36701/acme/shop/pull/9#issuecomment-3000000116','e54a7d0015e6630a3d46970cad16c47df903fc9445499459810b3494f327d4f6',NULL);
INSERT INTO "writes" VALUES('subject-900100200-10','reply:3000000125',1.79854118790487051008e+09,0,3000000126,1798541187.0,'IC_MzAwMDAwMDEyNg','http://127.0.0.1:36701/acme/shop/pull/10#issuecomment-3000000126','9c3cc6e67c9bf53c4a38a3e1e6676cc2a10321d52ffc94d0986a54ea48649a3a',NULL);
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
CREATE INDEX ix_lessons_repository ON lessons (repository_id, reinforced_at);
COMMIT;
