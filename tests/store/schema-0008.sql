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
INSERT INTO "acts" VALUES('subject-900100200-1','comment:3000000014:000','{"key":"comment:3000000014:000","via":"comment","verb":"dismiss","words":["M1","The","caller","appends","a","sentinel:","größer","100%","🙂"],"login":"admin","at":1798516626.0,"comment_id":3000000014,"sha":null,"round_id":null,"offer":null}',1.79851662699942636486e+09,'{"accepted":true,"message":"M1 is dismissed for this pull request.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','comment:3000000014:001','{"key":"comment:3000000014:001","via":"comment","verb":"approve","words":[],"login":"admin","at":1798516626.0,"comment_id":3000000014,"sha":null,"round_id":null,"offer":null}',1.79851662700035643581e+09,'{"accepted":true,"message":"Approved `c2c97c4`.","round_id":"738f0bf5f4d51c7003d451a631dbd914","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','comment:3000000014:002','{"key":"comment:3000000014:002","via":"comment","verb":"budget","words":["$30"],"login":"admin","at":1798516626.0,"comment_id":3000000014,"sha":null,"round_id":null,"offer":null}',1.79851662700060677523e+09,'{"accepted":true,"message":"The ceiling here is now $30.00, or 5,000,000 tokens where the price is unknown.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-1','comment:3000000022:000','{"key":"comment:3000000022:000","via":"comment","verb":"threads","words":[],"login":"admin","at":1798516627.0,"comment_id":3000000022,"sha":null,"round_id":null,"offer":null}',1.7985166277013108731e+09,'{"accepted":true,"message":"","round_id":"375e66c5f6f8d8d33a2caa46bc7087ec","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-3','text:aec2feca-b5d4-424c-a17b-302bc4ee7321','{"key":"text:aec2feca-b5d4-424c-a17b-302bc4ee7321","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798516628.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851662843058133123e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-3','label:LE_MzAwMDAwMDAzMA','{"key":"label:LE_MzAwMDAwMDAzMA","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798516628.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.7985166284598901272e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-3','comment:3000000040:000','{"key":"comment:3000000040:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798516630.0,"comment_id":3000000040,"sha":null,"round_id":null,"offer":null}',1.79851663018534016613e+09,'{"accepted":true,"message":"Plan 1 is approved.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-4','comment:3000000056:000','{"key":"comment:3000000056:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798516633.0,"comment_id":3000000056,"sha":null,"round_id":null,"offer":null}',1.79851663369448137278e+09,'{"accepted":true,"message":"Approved `437c23e`.","round_id":"8d46808d71f9a008847bb3e0045dd1b5","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-5','text:e64c263f-3356-405a-b5c1-8f418a3720a5','{"key":"text:e64c263f-3356-405a-b5c1-8f418a3720a5","via":"label","verb":"text","words":["Total the cart","Add up the prices."],"login":"writer","at":1798516634.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851663458482360835e+09,'{"accepted":true,"message":"","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-5','label:LE_MzAwMDAwMDA2NQ','{"key":"label:LE_MzAwMDAwMDA2NQ","via":"label","verb":"move","words":["ready"],"login":"writer","at":1798516634.0,"comment_id":null,"sha":null,"round_id":null,"offer":null}',1.79851663461709022524e+09,'{"accepted":true,"message":"The run has started.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-5','comment:3000000072:000','{"key":"comment:3000000072:000","via":"comment","verb":"stop","words":[],"login":"writer","at":1798516635.0,"comment_id":3000000072,"sha":null,"round_id":null,"offer":null}',1.79851663563982033734e+09,'{"accepted":true,"message":"The run is stopped. `/jkz resume` takes it up.","round_id":null,"head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-8','comment:3000000095:000','{"key":"comment:3000000095:000","via":"comment","verb":"approve","words":[],"login":"admin","at":1798516640.0,"comment_id":3000000095,"sha":null,"round_id":null,"offer":null}',1.79851664095317316047e+09,'{"accepted":true,"message":"The approval of `55e4ce3` is recorded. It counts once it is confirmed with the passphrase, on the page that the check links to or with `jkz gate approve`.","round_id":"32e9c6a2d8e80de107555a96810c1706","head":null,"base_ref":null}');
INSERT INTO "acts" VALUES('subject-900100200-9','comment:3000000105:000','{"key":"comment:3000000105:000","via":"comment","verb":"status","words":[],"login":"writer","at":1798516659.0,"comment_id":3000000105,"sha":null,"round_id":null,"offer":null}',1.79851666620472073554e+09,'{"accepted":true,"message":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.","round_id":null,"head":null,"base_ref":null}');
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
INSERT INTO "alerts" VALUES('agent errors:service:127.0.0.1:45849/c78d','{"key":"agent errors:service:127.0.0.1:45849/c78d","check":"agent errors","level":"warning","text":"3 calls to 127.0.0.1:45849/c78d failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null}',1.79851666386249375339e+09,1.79851666386249375339e+09,NULL);
INSERT INTO "alerts" VALUES('agent errors:900100200:9','{"key":"agent errors:900100200:9","check":"agent errors","level":"warning","text":"The review job of acme/shop#9 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"","remedy":"Mend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":9}',1.79851666386249375339e+09,1.79851666386249375339e+09,NULL);
CREATE TABLE archives (
	run_id TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY (run_id)
);
INSERT INTO "archives" VALUES('2503625aa954cf1a4302c880a17a85c2',X'1F8B08009A2F336B02FFED586D6FDB3812FE2B3CF74BB77554BDBF04CD5EBD89B335D64D72B1D3C3A10E128A2F363732A595A8787345FEFB0D2925B1237771057AB75BC001022424678633F33CC3197DFADCC3AAB78F9C288903270CDDD84A823808E33EEA9579C660AB47325C55820B56F66075C9AA0ACFCDC6C1C1011A4D261743047FCDE4DB5AAAB2AE14A37B818BBD34C1614A084DED80FE3893D35CE10CA9054304976A2667724029AA0BB3549482B0CA021D6FFE50C94C6A9B93D1CF2783F1A46315133B62AEED612FC2210F4210F83C9368D6E32263D50CAEFCE9B26F16327CC7CA8D15CA2A319757ABBCA41BEB245F1699C092B0EE5EC5485D0A75D7DD51A5B81538DBA68EB2AB34CBC98D59B69B554C082B94314240212B055EDB7D5412CDE4FD66883A1EEB0C6159AD205790A0CFEDFDD9EF704BAD01EE0C66282EE90C4EEA5DC9056560B8D95D88F9A2D92919AE7229E4BCD99842924455D50C55F8AE42AB055648E5882CB09C336BD6BBEF19C0D4925E09AA4D0736B35D073B49E4260E26D4C6BEED5312447E8C03EE617D9EE02C6B8F63C7F6A3382149E8BA764A120F131E309A703BA47ECC58EFBE8F9E4335B1222788C2700DAAB8240B881F515B907A3E3C3B9D8CA6A7E7FF42A393C9F4FCE2703A3A3D69517466008870096E4AC4EA32D7686CE0F66740FC78341E76011E7112459C738784B6EB06188E5B73A11675FAE6D79B7F5B77CB6C26CF8783A30F436B49372D75443B48A9485E1818E8BFEBE512972D64B413D8B8048E40DE0996907BEDAA5015FCB225B865409331AEAEF25A19C4CF7A470274C215F4F6E57DDFA08F1555BBFB4F8D74746D34BD345A7EB8EE03B20459204C69F53C70BDCBFE0695E19A05568B16D68BBC78A3AF681577CD5D30512297CD2E01342BD6AC177559E4157B82B5710C4861BC31B7D17836C64A51DD3CD0F7CB34055FA6ABBC090482F878469BDFC6287AB8B962957AF07DD0585D41EE907A907D3848191115DC7DCDF26F35083F2D75D8E660A8033E9402EA711FC71E4E20DD4ECA62A80B69183C671BB159142461123B7662478EE77889137B29497D27F0B1F705B6C57E12256EB44EB79A0A9597DF3BD9CEC683938E491E78947909A571E4C55E18C1E9172FD0C49044FE57949046620C9C409A13728D0ECDD644B3A1AF6300159E9533F9B59468D41C1B4AC806E4689D09FBE84B006F24078F80468F80967F8CE546706AB02CBF00E38DA877E2D8293CB7ACA482A886916783C9A4212A1792C2FBB3C6824C2C85C28F3C98F5B6BC3B5FC904168676805DEEF114A78C2570C33402B8FB699C500727DB99A05BA438F6D77BA4BAC43B26EC98F0554C787AEC4F8E46273F4FD0F4149D5F8C87E8B49B041FA409C54E4CDC14639B80F0A7CB4DFD9D231DA69575B6C9A825F4748C7E9B4705BA506CA77194500F1E0A3BF279C4A3043B61CCFD80E0780B953CC7F2BD38F19C3526A5B5C828FBEE9934383B3B3FFD383CDA51EACF7D5C60DE5175FB5C1C9E7E381B0FA7C3E67DD9E8713F60CA9AC43F4C344D2706539CDA6CC5CA3C575704D74D0B29EB2CEB1087046910D95E887D97C51CDB71C06D1F3B2CF203CEA08B7A3EFB24C44F52204C1A461E67C09580467168273EF55337DD4A1CCFB29DD8F19375E6FC5A5320CB37E4CDF1E9E1457B6CBA10551B1B9803019E693D475CFC6EA1E33CCBF295895DC98ABC84B420187FE77356C2228465BE309B92AD909E7EF711CD99863192203617B74DDC4162A140435567EAEF1A5912E1EA6626570B06DB654B4A88BA365FB2657E0B76F212E532BB339BD5DDB250F9122D0485815603FB49B0C24B863806D55A140B59811C382119584D7318E2E51CE961A2AF11F9641488276451B73C8439FC068CA68CE7102D7D7B8E45F614AEB38BF11882FD8F8BE164DA617CC26010B6239D593FA6C9F66AF3F66F7B7B0826B9FDB296FB6E001082490D27814FB8837DCF76491CDBD889701C1017EDED8192C30C86990ABDF02C34404B886F865665AE74501F33D66F48848BA234612B3270CCB1D0F5CAF0F21A01499ABCE944D4D278D46104ACBD7AF51168CC0531A4D87FF50AA220417D2534CBAF0B513078609875AB4FDD5DEB54C95CA18A2923FEB6AAD31F7F6AEAFB3EBA6E2BFDB5850EF34AEDA35ADE40502175105FE4B836D4851B262BEBED1B2DB749FC2DE16C92301E9DFC0255B729F9DEFFBBE8FF747A3145D3F7C3B5AABFCE9C15AE90F65A215E0254B581CD772265C0A5C7A28C345415FC6A289A6ACAA885DEE7195D4B0CC2730D68058CDA07113D61038A75C5363537D7F55FAB124ACC4DDA1A30C3A5F4E3AF816FF8DC76DB8600A8CAF562CA16F856003B1A0920CB23A10C8264DEFCD37C1702B64227212177163A67982CB4EA47F231D08A010B5AC10ADFB5C8B0D0516E10523278F964FB59E941BF9E8369C3F2AC7DE7FA103EA56F6BB82C64130740FD4C365E9875766B74B1923D292BA0B4404852A65F2A6BF74AFF251ADFB3F3E1DEC7C178743498420E0EDF0F0F7FE97EF462A9C3B1E3B8B1931237E6FAABEE090049C38BEB47F799B12DC71B6347A3E3E38EF2D075ECC88DC2308823172A1E9CDE831ABC1E41F412E2CEE80F33F9EE1DDAB3FB367AEDF403F4EEDD4CBEA68CA3F554EDC31A821FBCD4594607C86E177449133ACDA5E6ECCB8CC956E251644DECF54113C64FE2D232796E8F944CD5A56C4F6D7ADDF1E37F3B65C7D40F633BA691C3136CDB300B4769EA31DBF6034A9D3478D6E1401BE412927A9884D44DA38806118F61CE8689C58176C7D9DEE138411224DEFAE75DA8730523DF78CEDE7539BB2E67D7E5ECBA9C5D97B3EB72765DCEF7D5E5FCC5BFA07E659B140721F728E52E774316DAD030854E48521C38987941407BF797FF01727580A3B0210000');
CREATE TABLE arrivals (
	subject TEXT NOT NULL, 
	id BIGINT NOT NULL, 
	arrival TEXT NOT NULL, 
	PRIMARY KEY (subject, id)
);
INSERT INTO "arrivals" VALUES('subject-900100200-4',3000000058,'{"id":3000000058,"kind":"merge","branch":"main","before":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","sha":"6aed51852c657aefc16d425db05c4db62e23076a","login":"writer","on_bypass":"revert"}');
INSERT INTO "arrivals" VALUES('subject-900100200-6',3000000081,'{"id":3000000081,"kind":"merge","branch":"main","before":"6aed51852c657aefc16d425db05c4db62e23076a","sha":"91312ff5449fe70f03b9e994b531cf849efbeb7b","login":"admin","on_bypass":"revert"}');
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
INSERT INTO "audit" VALUES('subject-900100200-1:comment:3000000014:000',1.79851662707765793799e+09,'dismissal','M1 The caller appends a sentinel: größer 100% 🙂',900100200,1,'c2c97c42b17a11d3018a018ed43bae880441dc40','admin');
INSERT INTO "audit" VALUES('subject-900100200-1:comment:3000000014:001',1.79851662712010812754e+09,'approval','by comment',900100200,1,'c2c97c42b17a11d3018a018ed43bae880441dc40','admin');
INSERT INTO "audit" VALUES('subject-900100200-1:comment:3000000014:002',1.79851662715690851211e+09,'budget','$30.00, or 5,000,000 tokens where the price is unknown',900100200,1,NULL,'admin');
INSERT INTO "audit" VALUES('subject-900100200-4:comment:3000000056:000',1.79851663378875923152e+09,'approval','by comment',900100200,4,'437c23e2ce41e3d0221fd38e0a21f857ac4c5e40','admin');
INSERT INTO "audit" VALUES('subject-900100200-6:bypass:3000000081',1.79851663748258852959e+09,'bypass','merge into main',900100200,6,'91312ff5449fe70f03b9e994b531cf849efbeb7b','admin');
INSERT INTO "audit" VALUES('5d839ce4a037f52f82d01afe8cbdd64c74c0284e64d77dd5dae5b8f71ae8a700',1.79851663770425224302e+09,'revert','opened as #7',900100200,6,'c84794b13324a093ccda7ee2d739c82066fb1cb3',NULL);
INSERT INTO "audit" VALUES('262fa7efe58216eee0adfde4daf05394583639cdaa4c56a0923cc7621ffc621a',1.7985166391119568348e+09,'passphrase','set',NULL,NULL,NULL,NULL);
INSERT INTO "audit" VALUES('subject-900100200-8:comment:3000000095:000',1.79851664106423091886e+09,'approval','by comment, awaiting the passphrase',900100200,8,'55e4ce35792b02e482134ffc5cb385b962b70db7','admin');
INSERT INTO "audit" VALUES('confirmation:ed8eecbf9c929b7c9d40d72fb1aea664',1.79851664370120382313e+09,'confirmation','approval, in the shell',900100200,8,'55e4ce35792b02e482134ffc5cb385b962b70db7','admin');
CREATE TABLE breakers (
	service TEXT NOT NULL, 
	failures INTEGER NOT NULL, 
	error TEXT NOT NULL, 
	open_until DOUBLE, 
	PRIMARY KEY (service)
);
INSERT INTO "breakers" VALUES('127.0.0.1:45849/c78d',3,'The model is unavailable (HTTP 500). It said: "A scripted failure."',1.79851695906428122521e+09);
CREATE TABLE buttons (
	token TEXT NOT NULL, 
	at DOUBLE NOT NULL, 
	button TEXT NOT NULL, 
	pressed_at DOUBLE, 
	PRIMARY KEY (token)
);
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
INSERT INTO "calls" VALUES('cb03bea5f3206f058c4f87627027fd90',1.7985166265194733143e+09,900100200,4.99230349996651057153e-02,'subject-900100200-1','738f0bf5f4d51c7003d451a631dbd914','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('cb575feca822a2855d0b699b462b28a8',1.79851662660882687574e+09,900100200,1.64272509996408189181e-02,'subject-900100200-1','738f0bf5f4d51c7003d451a631dbd914','reviewing','inspector','openai-compatible','127.0.0.1:45849/c78d','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('c407502700381557aa2a47a7ab8fa1a1',1.7985166266922109127e+09,900100200,6.41183500010811258107e-03,'subject-900100200-1','738f0bf5f4d51c7003d451a631dbd914','reviewing','triage','openai-compatible','127.0.0.1:45849/c78d','triage','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('c1935be2112526d10aef37d3c5df4a58',1.79851662814705085752e+09,900100200,0.0642328090002593,'subject-900100200-1','375e66c5f6f8d8d33a2caa46bc7087ec','threads','classifier','openai-compatible','127.0.0.1:45849/c78d','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('a104789c96220bc93acf5ed9f06d48ee',1.79851662894979500775e+09,900100200,6.58021740000549471005e-02,'subject-900100200-3','50e021a197291acd0a404dc5748a5f3a','ready','classifier','openai-compatible','127.0.0.1:45849/c78d','classifier','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('c0e7596981090713139183bcb4154a3e',1.79851662970648550985e+09,900100200,6.81796970002324087545e-02,'subject-900100200-3','1a07e47e2d3f4a83a9fc71be837ab65a','planning','architect','openai-compatible','127.0.0.1:45849/c78d','architect','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('e6605a2f3fbabee9836b71664b89d1a9',1.79851662984772729877e+09,900100200,1.55107630002930818591e-02,'subject-900100200-3','1a07e47e2d3f4a83a9fc71be837ab65a','planning','auditor','openai-compatible','127.0.0.1:45849/c78d','auditor','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('03aa0b879d3497074f7f79a168f45ca8',1.79851662995470857621e+09,900100200,1.08733349998146877624e-02,'subject-900100200-3','1a07e47e2d3f4a83a9fc71be837ab65a','planning','curator','openai-compatible','127.0.0.1:45849/c78d','curator','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('a9c49b074b673fe5ca5d786094d4b2b8',1.79851663135160899165e+09,900100200,6.31296970000221335794e-02,'subject-900100200-3','c5b57036a42e8fa085f04a1e745fe849','building','builder','openai-compatible','127.0.0.1:45849/c78d','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('2e82ccb3ac6d2b77d57f8b714f515ca1',1.79851663300926756855e+09,900100200,7.09401059998526761773e-02,'subject-900100200-4','8d46808d71f9a008847bb3e0045dd1b5','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('856f3ddf2f26e60cb3616cba51ae355d',1.79851663315648555756e+09,900100200,1.63238400000409455969e-02,'subject-900100200-4','8d46808d71f9a008847bb3e0045dd1b5','reviewing','inspector','openai-compatible','127.0.0.1:45849/c78d','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('1389e4f173c7774cc49102fada136afd',1.79851663556116580957e+09,900100200,6.11666760000844078604e-02,'subject-900100200-5','3af97f835373714fae2b3b2dc0eca895','building','builder','openai-compatible','127.0.0.1:45849/c78d','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('3d62cc78d4021b928482add780b4f627',1.79851663576930117603e+09,900100200,1.41921403000196733046e-01,'subject-900100200-5','3af97f835373714fae2b3b2dc0eca895','building','builder','openai-compatible','127.0.0.1:45849/c78d','builder','answered',100,20,0,0,NULL,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('7b4da379c79c86fd9d6abdf2afda56dd',1.79851663671369671818e+09,900100200,8.61850010001035116147e-02,'subject-900100200-6','a2ea9d03c0e9c4c92df61ecc325e885c','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('1a7f98e734323507b1cf9e2361351dcf',1.79851663683391284941e+09,900100200,3.18073270000240881927e-02,'subject-900100200-6','a2ea9d03c0e9c4c92df61ecc325e885c','reviewing','inspector','openai-compatible','127.0.0.1:45849/c78d','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('b8c41d53adb19a171a9d786ab68b0c9f',1.79851663832503604889e+09,900100200,4.86172770001758181024e-02,'subject-900100200-7','e9790d7702a7016cefa379245ea7682b','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('cddea6da0133a258ab0e40aa4e6b1379',1.79851663846410727504e+09,900100200,1.52746069998102029785e-02,'subject-900100200-7','e9790d7702a7016cefa379245ea7682b','reviewing','inspector','openai-compatible','127.0.0.1:45849/c78d','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('f14b934c6104867b345193a803b559be',1798516640.35955,900100200,6.06043620000491500832e-02,'subject-900100200-8','32e9c6a2d8e80de107555a96810c1706','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('cea9b03cb8017655b9ad7cc88a389f25',1.79851664055364656447e+09,900100200,1.86378680000416352413e-02,'subject-900100200-8','32e9c6a2d8e80de107555a96810c1706','reviewing','inspector','openai-compatible','127.0.0.1:45849/c78d','inspector','answered',100,20,0,0,1,NULL,NULL,NULL);
INSERT INTO "calls" VALUES('8816018600a8b7658ff5cd9ec0d83db0',1.79851664643934774402e+09,900100200,3.98985970000467204954e-02,'subject-900100200-9','58ec7a42142340094a586e1f1f4eace8','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('3d6c5b6bebe7dcce0624c313e73753d9',1.79851664930393576619e+09,900100200,3.01857169997674645856e-02,'subject-900100200-9','58ec7a42142340094a586e1f1f4eace8','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
INSERT INTO "calls" VALUES('573c134386aba139e714233a53b71a15',1.79851665904556322099e+09,900100200,3.48957139999583887401e-02,'subject-900100200-9','58ec7a42142340094a586e1f1f4eace8','reviewing','judge','openai-compatible','127.0.0.1:45849/c78d','judge','unavailable',0,0,0,0,1,'The model is unavailable (HTTP 500). It said: "A scripted failure."',0.0,NULL);
CREATE TABLE checkpoints (
	"key" TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	data BLOB NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "checkpoints" VALUES('569f9c655534ea79f801ed87b9f41e13','subject-900100200-5',X'7B227374617274223A2236616564353138353263363537616566633136643432356462303563346462363265323330373661222C22636F6D6D6974223A2233356236336132393931313763333965646632353561383963656130323938326661643231356634222C2270726F6772657373223A7B22616E73776572223A7B22737461747573223A22434F4D504C455445222C2273756D6D617279223A224D61646520746865206368616E67652E222C22646576696174696F6E73223A5B5D2C22726F6F745F6361757365223A6E756C6C7D2C22756E6B657074223A5B5D2C226F626A656374696F6E73223A5B5D2C2272657065746974696F6E223A6E756C6C2C227365616C6564223A66616C73652C22766572696669636174696F6E223A6E756C6C2C226D6F64656C73223A5B226275696C646572225D2C226261636B656E6473223A5B226F70656E61692D636F6D70617469626C65225D2C227573616765223A7B227265717565737473223A322C22696E7075745F746F6B656E73223A3230302C226F75747075745F746F6B656E73223A34302C2263616368655F726561645F746F6B656E73223A302C2263616368655F77726974655F746F6B656E73223A302C22757364223A6E756C6C7D7D7D0A23207632206769742062756E646C650A2D36616564353138353263363537616566633136643432356462303563346462363265323330373661204D657267652070756C6C20726571756573742023342066726F6D2061636D652F6A6B7A2F69737375652D330A3335623633613239393131376333396564663235356138396365613032393832666164323135663420726566732F68656164732F64726166740A0A5041434B00000002000000049F11789CADCC4B8EC2301004D0BD4FD13B1648913F749B48A3D1682EC102B168DB1DC80C24C89F059C9E80C40DA85D5549AF6611E0E80643431FC9137362AD83F14E0BF7C14BB0313AB4031BAFAE9C65AA402C09CD166D24F42C433494361653D01837299015EBF442296EF53467F8FBBFEFC35C0FF065B4A6F5BBFEB422B974D39CE57ABE75C7B19E5AE8E27CF906E3FB2D1A2287B0D64BD4B25EC65AE52398FA6DE339C1584A1340A576F9494F106E4F7D55E0F54BEED403437C5A0CF901907CCA6F441CBFA001668C66283C9339D0FCB310789C4B4B9B10245279E23C4F74D4ED7F4212726BCA6DF7DF55ACFECC04008FDE0B42A302789C33343030333151484E2C2AD12BA864E071DB1F50F7D7DDEF7F5E2DCF855575E7365C69DE0800D5610EF676AA36A4AB314D79E092E510A252C12C8E581811B1789C2B299D50C2C8050008AF01F9E22CBD4B1E50E34E4DC05E87C73801249F33BFE0');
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
INSERT INTO "checks" VALUES(900100200,'c2c97c42b17a11d3018a018ed43bae880441dc40','jkz/merge-gate',3000000091,'action_required','1:738f0bf5f4d51c7003d451a631dbd914:0','7cac91fd80c52539a2be6645dcedd6bc7a0dd6bb7e85fdf86f1e2033252146d6');
INSERT INTO "checks" VALUES(900100200,'437c23e2ce41e3d0221fd38e0a21f857ac4c5e40','jkz/merge-gate',3000000051,'success','4:8d46808d71f9a008847bb3e0045dd1b5:0','3e4fb2d1f92fe86da04f94428d6b9e85f6b2f21cd38f1474ee381cf55cfbcb58');
INSERT INTO "checks" VALUES(900100200,'8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b','jkz/merge-gate',3000000079,'action_required','6:a2ea9d03c0e9c4c92df61ecc325e885c:0','217967e048214f369c5dfd3cbf8364c756ad361933046c440a17560b2d0814e2');
INSERT INTO "checks" VALUES(900100200,'c84794b13324a093ccda7ee2d739c82066fb1cb3','jkz/merge-gate',3000000086,'action_required','7:e9790d7702a7016cefa379245ea7682b:0','75c13838e05daf6a9f673acecaf422a5bbc0416528fc4b71492491765102be12');
INSERT INTO "checks" VALUES(900100200,'55e4ce35792b02e482134ffc5cb385b962b70db7','jkz/merge-gate',3000000093,'success','8:32e9c6a2d8e80de107555a96810c1706:0','2f6e174d9c7bf57a1109f28559c3fac8357e6ef2337766a8c0b503d1e6b08492');
INSERT INTO "checks" VALUES(900100200,'23d043fe2e73a4b3a2e422f85c2e1375b4092944','jkz/merge-gate',3000000100,'success','group','3a02b7735cfa1d1880722e2e5cdfe08bcb1c446ec68ac808f86be303a402343f');
INSERT INTO "checks" VALUES(900100200,'4919a7dfc376135838ff982a6648768c053a9f0f','jkz/merge-gate',3000000104,'failure','9:58ec7a42142340094a586e1f1f4eace8:0','9e95b8d76b133ff1faae842dccfb11e8104ce2805bbd0cddff68419a31814794');
CREATE TABLE claims (
	subject TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	name TEXT NOT NULL, 
	repository_id BIGINT NOT NULL, 
	content TEXT NOT NULL, 
	conclusion TEXT, waiting_since DOUBLE, 
	PRIMARY KEY (subject, sha, name)
);
INSERT INTO "claims" VALUES('subject-900100200-1','c2c97c42b17a11d3018a018ed43bae880441dc40','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for the passphrase","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:44479/acme/shop/pull/1#issuecomment-3000000008).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access. Asked for by `admin`, and not yet confirmed.\n\n**Next:** Confirm it on jkz''s page, or with `jkz gate approve` on the server. Never write the passphrase on GitHub.\n\n[Confirm the approval by `admin`](http://127.0.0.1:44401/confirm/245ec133ae5d85198b8f1b40bc9ee22b)","details_url":"http://127.0.0.1:44401/confirm/245ec133ae5d85198b8f1b40bc9ee22b","external_id":"1:738f0bf5f4d51c7003d451a631dbd914:0","offers_approval":false}','action_required',1.79851663956285429003e+09);
INSERT INTO "claims" VALUES('subject-900100200-7','c84794b13324a093ccda7ee2d739c82066fb1cb3','jkz/merge-gate',900100200,'{"conclusion":"action_required","title":"Waiting for approval","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:44479/acme/shop/pull/7#issuecomment-3000000087).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Not met:** Approval of this commit by a person with write access.\n\n**Next:** Read the report, then press Approve here, submit an approving review, or comment `/jkz approve`.","details_url":"http://127.0.0.1:44479/acme/shop/pull/7#issuecomment-3000000087","external_id":"7:e9790d7702a7016cefa379245ea7682b:0","offers_approval":true}','action_required',1.79851663860898208615e+09);
INSERT INTO "claims" VALUES('subject-900100200-8','55e4ce35792b02e482134ffc5cb385b962b70db7','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Reviewed and approved","summary":"- **Met:** A finished review of this commit. [Report of round 1](http://127.0.0.1:44479/acme/shop/pull/8#issuecomment-3000000094).\n- **Met:** No blocking findings.\n- **Met:** A complete triage.\n- **Met:** Approval of this commit by a person with write access. Given by `admin`.\n\nA new commit closes the gate again.","details_url":"http://127.0.0.1:44479/acme/shop/pull/8#issuecomment-3000000094","external_id":"8:32e9c6a2d8e80de107555a96810c1706:0","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-queue','23d043fe2e73a4b3a2e422f85c2e1375b4092944','jkz/merge-gate',900100200,'{"conclusion":"success","title":"Every pull request in this group has an open gate","summary":"- #8 at `55e4ce3`: Reviewed and approved.","details_url":"http://127.0.0.1:44479/acme/shop/pull/8","external_id":"group","offers_approval":false}','success',NULL);
INSERT INTO "claims" VALUES('subject-900100200-9','4919a7dfc376135838ff982a6648768c053a9f0f','jkz/merge-gate',900100200,'{"conclusion":"failure","title":"The review failed","summary":"- **Not met:** A finished review of this commit. The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n- **Not checked yet:** No blocking findings.\n- **Not checked yet:** A complete triage.\n- **Not checked yet:** Approval of this commit by a person with write access.\n\n**Next:** Press Re-run on the check to repeat what failed, or comment `/jkz review` to start over.","details_url":"http://127.0.0.1:44479/acme/shop/pull/9","external_id":"9:58ec7a42142340094a586e1f1f4eace8:0","offers_approval":false}','failure',NULL);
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
INSERT INTO "cursors" VALUES('monitor',1.79851666886734509473e+09);
INSERT INTO "cursors" VALUES('monitor:022ac8992299',1.79851666761421966553e+09);
INSERT INTO "cursors" VALUES('passes',9.0);
INSERT INTO "cursors" VALUES('deliveries',1798516659.0);
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	event TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	action TEXT, 
	repository_id BIGINT, 
	number INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "deliveries" VALUES('1e42a151-8d34-4de6-a0db-ef9e713213db','push',1798516625.61163,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('541c1f91-6659-40aa-8fae-cdd8c9b42890','push',1.79851662586894536018e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('b7053569-8f37-4e40-bc56-5f609adaafef','pull_request',1.79851662588920187951e+09,'opened',900100200,1);
INSERT INTO "deliveries" VALUES('0dc683d7-6583-4de1-b257-035ffca498d5','check_run',1.79851662606526446338e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('b7fda13a-24be-4d80-958a-f003fa6c3ab3','issue_comment',1.79851662681037616732e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('af0dcd13-278c-4b59-a1c0-47a61bf864e5','check_run',1.79851662686265182495e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('f6eddeca-79d9-4eb3-8650-f58e9eed0e65','pull_request_review',1.79851662692126226424e+09,'submitted',900100200,1);
INSERT INTO "deliveries" VALUES('be28a791-f35c-4ff4-8925-eb2439ccbd5f','pull_request_review_comment',1.79851662694136071201e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('28df83cb-af1a-4428-9e5a-717921e24104','pull_request_review_comment',1.79851662695311212544e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('638b2f1a-7785-433d-808e-cd60602f1bf6','issue_comment',1.79851662699861788745e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('49d5545d-66de-41e0-95dd-bdc2e395796d','issues',1.79851662719744372371e+09,'opened',900100200,2);
INSERT INTO "deliveries" VALUES('2975e9fd-7bcc-4b72-9b97-e5445c6cdd04','issues',1.798516627210842371e+09,'labeled',900100200,2);
INSERT INTO "deliveries" VALUES('6d711d0d-1f0d-48b5-a598-99d724d1bf8d','issue_comment',1.79851662726726174356e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('e9811a32-52bd-476e-8f60-3c2f798dda6e','check_run',1.79851662730226564404e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('2c209815-b7bb-492c-be9b-04496b043ff0','pull_request_review_thread',1.79851662735547137257e+09,'resolved',900100200,1);
INSERT INTO "deliveries" VALUES('4c19e230-8c9a-415a-8e72-e9b3578dbfff','issue_comment',1.79851662739174175263e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('46623f33-8c1e-4aef-9d1a-2625b0b953ca','pull_request_review',1.79851662764021706574e+09,'submitted',900100200,1);
INSERT INTO "deliveries" VALUES('a9773951-e42e-40d2-8c7d-932e6afb1ca6','pull_request_review_comment',1.79851662764479541777e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('69fb7876-216b-446f-98a4-d70e18f47d0f','issue_comment',1.79851662769958782189e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('b98eeb86-f943-4db0-be5a-704fe15540c8','issue_comment',1.79851662777594327926e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('84630591-ddc4-4867-9a35-7809b8a974ab','pull_request_review',1.79851662831507968899e+09,'submitted',900100200,1);
INSERT INTO "deliveries" VALUES('c2e6ec73-b454-4da5-9762-e4f2a2a21302','pull_request_review_comment',1.79851662832586193085e+09,'created',900100200,1);
INSERT INTO "deliveries" VALUES('ff13b05f-3bea-4c0e-a2e6-2e779f5a5822','issue_comment',1.79851662834827756877e+09,'edited',900100200,1);
INSERT INTO "deliveries" VALUES('25882aed-5fd6-412c-ab32-1f677d00ad0d','issues',1.79851662840260696418e+09,'opened',900100200,3);
INSERT INTO "deliveries" VALUES('5fe53a59-74a9-4b6b-b55a-71891c4153a0','issues',1.79851662842231750484e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('aec2feca-b5d4-424c-a17b-302bc4ee7321','issues',1.79851662842952322958e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('314c7b47-7f17-44e8-9499-d8229b01d6e6','issues',1.79851662853470849992e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('c7677db0-1494-49a3-b48a-b2ec40d6507a','issue_comment',1.79851662855978178972e+09,'created',900100200,3);
INSERT INTO "deliveries" VALUES('830eac1f-db4c-4937-b0d8-ead6bed3f60d','issue_comment',1.798516628610255003e+09,'pinned',900100200,3);
INSERT INTO "deliveries" VALUES('7c929cbe-beec-4731-bcbd-5ed13fde17da','issues',1.79851662910037159918e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('9839a465-7cb1-4097-822a-0b8142393e80','issues',1.79851662916402220727e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('0a953502-4afd-4e9f-9c28-a58b448bb379','issues',1.79851662917171859737e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('df97fcc1-b264-4d1c-b76d-8882e2ccb252','issue_comment',1.79851662919951510435e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('54aa1b74-5ed9-43e6-bd6b-b112b4c322e5','issue_comment',1.79851663008483505243e+09,'created',900100200,3);
INSERT INTO "deliveries" VALUES('931ec26f-78e8-47ba-aec9-5b82a4b7799f','issue_comment',1.79851663015137863159e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('3df9dc81-b83d-4b0e-93be-7085b00839ec','issue_comment',1.79851663018449974061e+09,'created',900100200,3);
INSERT INTO "deliveries" VALUES('e77d1672-5d5e-4bee-8825-1807b42bbfbe','issue_comment',1.79851663027874279017e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('12d6919d-4002-4493-aac9-14a7b0c3ff50','issue_comment',1.79851663033992910387e+09,'created',900100200,3);
INSERT INTO "deliveries" VALUES('ac360fcd-d27e-4ff3-bbb3-5720326c86e5','issues',1.79851663035678076742e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('b108b1c6-81be-4867-881e-01df87b92e71','issues',1.79851663037901425361e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('90f9c15f-211f-4993-ba21-d0ca6772e5e5','issue_comment',1.79851663039896655081e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('8b82340c-7948-4ab2-a9c0-dc976473d94c','push',1.79851663188964962965e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('5e1032c9-9f15-4ef4-b6f0-3a8b6d92495d','pull_request',1.79851663202937436109e+09,'opened',900100200,4);
INSERT INTO "deliveries" VALUES('d72c176d-6ab9-4fe2-94f4-bc74d3f07c74','issues',1.79851663210047698019e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('6b6d68ef-8fa4-4568-b1de-3ed2c35d7bda','issues',1.79851663211999440198e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('21c273e7-b8c1-47b2-96b6-5fa4e53763a3','issue_comment',1.79851663213697147373e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('bb4e5bc9-36f5-4462-b31f-c06f0dee104f','check_run',1.79851663226031231873e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('bcb34c77-a3e7-426b-b78a-f24b5ea8a858','issue_comment',1.79851663242789506919e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('2b98bac3-b3f4-412a-b884-0234ba35984a','issue_comment',1.79851663327741813662e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('30c45093-a581-476a-abb5-90b5496e5b2a','issue_comment',1.79851663338805866244e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('4ad3aaed-14fb-42eb-a0c0-85bda09456a5','check_run',1.79851663345132017132e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('2017c20d-021b-4084-9bb5-9bf16f0a3d35','issues',1.79851663355590558057e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('ee1b3eec-dab9-4012-8457-b628c073180b','issues',1.7985166335670938492e+09,'labeled',900100200,3);
INSERT INTO "deliveries" VALUES('f7a54dd4-40ce-4083-ae65-5d0248a74336','issue_comment',1.79851663359496164321e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('5fc25ad9-3e42-41fc-adcc-59e1525952c9','issue_comment',1.79851663369283127792e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('8e23d4f9-afb4-4b14-a0a9-1a36ec958d75','check_run',1.79851663383200621607e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('dfa0a47d-b5d2-4baf-96e0-18b3525ff15b','issue_comment',1.79851663385580444335e+09,'created',900100200,4);
INSERT INTO "deliveries" VALUES('7a12c969-fc8e-4cec-ae1d-df11c1f8af51','issue_comment',1.7985166339147760868e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('ea3285c0-a0d8-4428-a8be-066144acebe5','pull_request',1.79851663402448368068e+09,'closed',900100200,4);
INSERT INTO "deliveries" VALUES('9acc8e26-7f9f-4a0a-a528-f250e61d4cc1','issues',1.79851663404894304273e+09,'closed',900100200,3);
INSERT INTO "deliveries" VALUES('7c40bf6e-fa66-4e76-80bd-a3d4f43ac128','push',1.79851663407110285751e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('9937dd53-5bc8-4305-94af-4eaf3d2a6004','issues',1.79851663424130320551e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('f1a3c757-b27a-47ac-852b-8e581f24065d','issues',1.79851663426195740704e+09,'unlabeled',900100200,3);
INSERT INTO "deliveries" VALUES('fc2792b1-b6b9-4ed7-9314-fda72b2917c8','issue_comment',1.79851663429381752011e+09,'edited',900100200,3);
INSERT INTO "deliveries" VALUES('01cac338-b2d9-49fc-a6d1-1c027e9b6206','issues',1.79851663456325674061e+09,'opened',900100200,5);
INSERT INTO "deliveries" VALUES('beaca1fb-46b4-462a-b262-521768a001c2','issues',1.79851663457545328135e+09,'labeled',900100200,5);
INSERT INTO "deliveries" VALUES('e64c263f-3356-405a-b5c1-8f418a3720a5','issues',1.79851663458135962482e+09,'labeled',900100200,5);
INSERT INTO "deliveries" VALUES('1ef3c656-af17-44f0-84dd-3fea01036edd','issues',1.79851663468000936511e+09,'unlabeled',900100200,5);
INSERT INTO "deliveries" VALUES('90e28567-aa24-4700-b5f3-0a0fa80d19a2','issues',1.79851663469225311279e+09,'labeled',900100200,5);
INSERT INTO "deliveries" VALUES('444c207b-b790-4768-b82c-6a4e16a38935','issues',1.79851663470609569547e+09,'labeled',900100200,5);
INSERT INTO "deliveries" VALUES('1538f810-cfe3-4fe9-b8a1-abb37ad57d02','issue_comment',1.79851663472658848761e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('cd35f727-a1c5-4845-ab80-87bac2c783f5','issue_comment',1.79851663475472211837e+09,'pinned',900100200,5);
INSERT INTO "deliveries" VALUES('b7773340-3ce9-4d25-a430-d8de57cda0f1','issue_comment',1.79851663563926410672e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('e3db31f9-de7a-4eab-9550-ce663fbdc31e','issue_comment',1.79851663571166300774e+09,'created',900100200,5);
INSERT INTO "deliveries" VALUES('8310dedd-3f08-4a4c-9c7e-5d9e01cc1587','issues',1.79851663573392391197e+09,'unlabeled',900100200,5);
INSERT INTO "deliveries" VALUES('5fcbb03b-f5db-4316-bc1d-b6cf6be2a67b','issues',1.79851663574706578251e+09,'unlabeled',900100200,5);
INSERT INTO "deliveries" VALUES('c4c6bafc-b42a-450e-90d0-af4751419e1b','issue_comment',1.79851663578411293028e+09,'edited',900100200,5);
INSERT INTO "deliveries" VALUES('a0c1731b-2f82-4551-90bc-3f73a3531cd8','push',1.79851663600299859044e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('95870c6e-befb-4cb7-9206-1a652fae2c0c','pull_request',1.7985166360358910561e+09,'opened',900100200,6);
INSERT INTO "deliveries" VALUES('67e5e6da-ba35-43c1-9438-344de44cf7d2','check_run',1.7985166361234941482e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('bb9168ba-9a3e-4713-95c4-04f695dc200c','issue_comment',1.79851663695862269403e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('8d2a8d77-8619-4d6c-b4b1-e780ab5c98e9','check_run',1.79851663698779034618e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('2945d805-b90c-4085-9101-160329276acd','pull_request',1.79851663708881330493e+09,'closed',900100200,6);
INSERT INTO "deliveries" VALUES('7c44e97b-9fca-4ea6-a207-f5d73a134e4f','push',1.79851663714375209802e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('6e0699ff-fcb7-4910-a487-5bdd8000ab77','push',1.79851663762267279626e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('c2a39e63-9a83-4cb7-8d4b-01d2797c3685','pull_request',1.79851663766346192355e+09,'opened',900100200,7);
INSERT INTO "deliveries" VALUES('122f16c3-de9e-49ff-84a3-1444643f5bfb','issue_comment',1.79851663774057841296e+09,'created',900100200,6);
INSERT INTO "deliveries" VALUES('6ba82d2f-c536-48a0-9b2f-830a932172ee','check_run',1.79851663785910582549e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('f00620cc-631e-415f-b553-7d64ef7bf04b','issue_comment',1.79851663859195494647e+09,'created',900100200,7);
INSERT INTO "deliveries" VALUES('42e44e0a-472c-4a90-bc7d-eb2c13494c91','check_run',1.798516638648778677e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('9db3e1cb-30e6-449c-bbd9-a219d5c34e7e','push',1.79851663939149022108e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('ef85ebdf-3e40-4d81-9800-ac56fddd36e6','pull_request',1.79851663944313192372e+09,'opened',900100200,8);
INSERT INTO "deliveries" VALUES('287f3955-9078-49d1-8b39-3512329e32d4','check_run',1.7985166395931973457e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('a2b1bb8b-4a80-4c9f-a366-25c1994b0d9c','check_run',1.79851663960278868679e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('9c669a09-9a3e-445d-80d6-6b3e03470f9a','check_run',1.79851663980490660671e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('f0644bfd-347c-4ee9-9382-fd0383094a44','issue_comment',1.79851664076110959048e+09,'created',900100200,8);
INSERT INTO "deliveries" VALUES('65d37c22-57e4-4e41-abb4-ae17fe7f097d','check_run',1.79851664084260296815e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('7f39a37f-b6eb-4143-beef-96e6d07d44ed','issue_comment',1.7985166409522826672e+09,'created',900100200,8);
INSERT INTO "deliveries" VALUES('e93f71d4-25b8-4fb1-8539-1ca2dec88bbd','check_run',1.79851664115777444834e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('c71cdd3b-733a-403d-b665-f16b00c20fef','issue_comment',1.79851664120829629893e+09,'created',900100200,8);
INSERT INTO "deliveries" VALUES('61630d0f-74f0-490a-8d5b-700b2d517486','check_run',1.79851664471512484545e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('08ed8e2c-83ab-4261-9dc4-4cdd84be39e0','pull_request',1.79851664486161637304e+09,'enqueued',900100200,8);
INSERT INTO "deliveries" VALUES('00f97d76-8aab-4794-bcf2-3683436a899e','push',1.79851664489891076084e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('8edd90e2-21f6-4b4d-b499-4daeeb58b064','merge_group',1.79851664491232943535e+09,'checks_requested',900100200,NULL);
INSERT INTO "deliveries" VALUES('40607708-b694-46e7-b598-ff5ce25b3a99','check_run',1.79851664508107399933e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('82573c7d-56ef-487c-a7d7-591cd60a1ece','check_run',1.7985166451248722077e+09,'completed',900100200,NULL);
INSERT INTO "deliveries" VALUES('fdb2003b-4046-4121-9bcf-dc1ec6a751e5','push',1.79851664545396757125e+09,NULL,900100200,NULL);
INSERT INTO "deliveries" VALUES('8c017458-0407-41f6-a945-9481cf0c3ce8','pull_request',1.79851664551751780516e+09,'opened',900100200,9);
INSERT INTO "deliveries" VALUES('8de78739-9326-44d1-a7a8-276be86096ab','check_run',1.79851664568394494056e+09,'created',900100200,NULL);
INSERT INTO "deliveries" VALUES('fc8cd727-c4a0-4919-95d1-7a3abb358607','check_run',1.79851665917171192167e+09,'completed',900100200,NULL);
CREATE TABLE fates (
	subject TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	fixed INTEGER NOT NULL, 
	dismissed INTEGER NOT NULL, 
	open INTEGER NOT NULL, 
	refuted INTEGER NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "fates" VALUES('subject-900100200-1',20816,0,1,1,0);
INSERT INTO "fates" VALUES('subject-900100200-4',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-6',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-7',20816,0,0,0,0);
INSERT INTO "fates" VALUES('subject-900100200-8',20816,0,0,0,0);
CREATE TABLE grants (
	subject TEXT NOT NULL, 
	usd DOUBLE NOT NULL, 
	tokens BIGINT NOT NULL, 
	PRIMARY KEY (subject)
);
INSERT INTO "grants" VALUES('subject-900100200-1',30.0,0);
CREATE TABLE leases (
	name TEXT NOT NULL, 
	fence BIGINT NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "leases" VALUES('retention',2,0.0);
INSERT INTO "leases" VALUES('subject',2,0.0);
INSERT INTO "leases" VALUES('subject-deliveries',2,0.0);
INSERT INTO "leases" VALUES('telegram-8000000001',1,1.79851667340580153469e+09);
INSERT INTO "leases" VALUES('subject-900100200',3,0.0);
INSERT INTO "leases" VALUES('subject-900100200-branches',5,0.0);
INSERT INTO "leases" VALUES('monitor:022ac8992299',6,0.0);
INSERT INTO "leases" VALUES('subject-900100200-1',9,0.0);
INSERT INTO "leases" VALUES('commit-900100200-c2c97c42b17a11d3018a018ed43bae880441dc40',11,0.0);
INSERT INTO "leases" VALUES('738f0bf5f4d51c7003d451a631dbd914',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('monitor',9,0.0);
INSERT INTO "leases" VALUES('375e66c5f6f8d8d33a2caa46bc7087ec',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-3',10,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('50e021a197291acd0a404dc5748a5f3a',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('1a07e47e2d3f4a83a9fc71be837ab65a',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('c5b57036a42e8fa085f04a1e745fe849',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('notify-telegram-8000000001--4000001',10,0.0);
INSERT INTO "leases" VALUES('subject-900100200-4',5,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('commit-900100200-437c23e2ce41e3d0221fd38e0a21f857ac4c5e40',5,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('8d46808d71f9a008847bb3e0045dd1b5',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-5',2,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('3af97f835373714fae2b3b2dc0eca895',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-6',4,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('commit-900100200-8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b',4,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('a2ea9d03c0e9c4c92df61ecc325e885c',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-7',4,0.0);
INSERT INTO "leases" VALUES('commit-900100200-c84794b13324a093ccda7ee2d739c82066fb1cb3',5,0.0);
INSERT INTO "leases" VALUES('e9790d7702a7016cefa379245ea7682b',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-8',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-55e4ce35792b02e482134ffc5cb385b962b70db7',6,0.0);
INSERT INTO "leases" VALUES('32e9c6a2d8e80de107555a96810c1706',1,-1.79851666370340657237e+09);
INSERT INTO "leases" VALUES('subject-900100200-queue',2,0.0);
INSERT INTO "leases" VALUES('commit-900100200-23d043fe2e73a4b3a2e422f85c2e1375b4092944',2,0.0);
INSERT INTO "leases" VALUES('subject-900100200-9',5,0.0);
INSERT INTO "leases" VALUES('commit-900100200-4919a7dfc376135838ff982a6648768c053a9f0f',6,0.0);
INSERT INTO "leases" VALUES('58ec7a42142340094a586e1f1f4eace8',3,-1.79851666370340657237e+09);
CREATE TABLE links (
	repository_id BIGINT NOT NULL, 
	issue INTEGER NOT NULL, 
	pull INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	PRIMARY KEY (repository_id, issue, pull)
);
INSERT INTO "links" VALUES(900100200,3,4,'Merged.');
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
INSERT INTO "measures" VALUES('2503625aa954cf1a4302c880a17a85c2',900100200,3,20816,0,1,1,4.64018321037292480468e+00,NULL);
INSERT INTO "measures" VALUES('aa29f175c76f97329a541cde1168faf3',900100200,5,20816,0,NULL,NULL,1.06458973884582519531e+00,NULL);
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
INSERT INTO "notifications" VALUES('plan:1a07e47e2d3f4a83a9fc71be837ab65a',1.79851663009937715528e+09,'{"key":"plan:1a07e47e2d3f4a83a9fc71be837ab65a","kind":"checkpoint","level":"notice","title":"Plan 1 waits for approval","body":"Total the cart\nRead it on GitHub before you decide.","repository_id":900100200,"number":3,"url":"http://127.0.0.1:44479/acme/shop/issues/3#issuecomment-3000000039","move_id":"1a07e47e2d3f4a83a9fc71be837ab65a"}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:87dc0c634ac363b364be32ce4426538f',1.79851663343228936192e+09,'{"key":"gate:87dc0c634ac363b364be32ce4426538f","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Total the cart\nIts check on GitHub says what to do.","repository_id":900100200,"number":4,"url":"http://127.0.0.1:44479/acme/shop/pull/4","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:e22efc2a8c32a92e0c7f0e43b9844029',1.79851663697416424758e+09,'{"key":"gate:e22efc2a8c32a92e0c7f0e43b9844029","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":6,"url":"http://127.0.0.1:44479/acme/shop/pull/6","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('bypass:subject-900100200-6:bypass:3000000081',1.7985166374855074882e+09,'{"key":"bypass:subject-900100200-6:bypass:3000000081","kind":"bypass","level":"error","title":"The gate was bypassed","body":"Commit 91312ff: merge into main by admin.","repository_id":900100200,"number":6,"url":"http://127.0.0.1:44479/acme/shop/pull/6","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:f53020de800d66d6303afcf3fcd97f92',1.79851663860861134529e+09,'{"key":"gate:f53020de800d66d6303afcf3fcd97f92","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"Revert #6, which bypassed the merge gate\nIts check on GitHub says what to do.","repository_id":900100200,"number":7,"url":"http://127.0.0.1:44479/acme/shop/pull/7","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:16c34d22ed8e76ffd3868228cc250d98',1.79851663956187176707e+09,'{"key":"gate:16c34d22ed8e76ffd3868228cc250d98","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":1,"url":"http://127.0.0.1:44479/acme/shop/pull/1","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:533ae42fe9a0cc32cf25ee7df8fcd108',1.79851664079254269595e+09,'{"key":"gate:533ae42fe9a0cc32cf25ee7df8fcd108","kind":"checkpoint","level":"notice","title":"Waiting for approval","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":8,"url":"http://127.0.0.1:44479/acme/shop/pull/8","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('gate:ee9adc30734fc50de4d36c421fcbe321',1.79851664112489223476e+09,'{"key":"gate:ee9adc30734fc50de4d36c421fcbe321","kind":"checkpoint","level":"notice","title":"Waiting for the passphrase","body":"A change\nIts check on GitHub says what to do.","repository_id":900100200,"number":8,"url":"http://127.0.0.1:44479/acme/shop/pull/8","move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:service:127.0.0.1:45849/c78d@1798516663.8624938',1.79851666487506961825e+09,'{"key":"agent errors:service:127.0.0.1:45849/c78d@1798516663.8624938","kind":"alert","level":"warning","title":"Agent errors","body":"3 calls to 127.0.0.1:45849/c78d failed in the last 30 minutes. The latest: The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend that, or set a fallback provider. `jkz health --deep` tries each model.","repository_id":null,"number":null,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
INSERT INTO "notifications" VALUES('agent errors:900100200:9@1798516663.8624938',1.79851666487759304048e+09,'{"key":"agent errors:900100200:9@1798516663.8624938","kind":"alert","level":"warning","title":"Agent errors","body":"The review job of acme/shop#9 failed: The judge step failed. The model is unavailable (HTTP 500). It said: \"A scripted failure.\"\n\nMend the cause, then run `jkz failed replay` or give the command again.","repository_id":900100200,"number":9,"url":null,"move_id":null}','["telegram-8000000001--4000001"]',0,NULL,NULL);
CREATE TABLE paces (
	installation_id BIGINT NOT NULL, 
	sent BIGINT NOT NULL, 
	paused_at DOUBLE NOT NULL, 
	paused_until DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id)
);
INSERT INTO "paces" VALUES(77001,75,0.0,0.0);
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
INSERT INTO "redeliveries" VALUES('628771be-8db2-4e0d-95f3-9b15044ec47b',111,1798516659.0,'issue_comment',1,'failed to connect to host','created',900100200,1.79851666506407880784e+09);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	full_name TEXT NOT NULL, absence TEXT, removed_at DOUBLE, watched_id BIGINT, watched_at DOUBLE, 
	PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(900100200,77001,'acme/shop',NULL,NULL,3000000101,1798516645.0);
CREATE TABLE requests (
	token TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	request TEXT NOT NULL, 
	confirmed_at DOUBLE, 
	PRIMARY KEY (token)
);
INSERT INTO "requests" VALUES('245ec133ae5d85198b8f1b40bc9ee22b','subject-900100200-1','{"token":"245ec133ae5d85198b8f1b40bc9ee22b","kind":"approval","login":"admin","at":1798516626.0,"repository":"acme/shop","number":1,"title":"A change","url":"http://127.0.0.1:44479/acme/shop/pull/1","sha":"c2c97c42b17a11d3018a018ed43bae880441dc40","base_ref":"main","reason":"","report_url":"http://127.0.0.1:44479/acme/shop/pull/1#issuecomment-3000000008","cautions":["admin dismissed M1 The caller appends a sentinel: größer 100% 🙂"]}',NULL);
INSERT INTO "requests" VALUES('ed8eecbf9c929b7c9d40d72fb1aea664','subject-900100200-8','{"token":"ed8eecbf9c929b7c9d40d72fb1aea664","kind":"approval","login":"admin","at":1798516640.0,"repository":"acme/shop","number":8,"title":"A change","url":"http://127.0.0.1:44479/acme/shop/pull/8","sha":"55e4ce35792b02e482134ffc5cb385b962b70db7","base_ref":"main","reason":"","report_url":"http://127.0.0.1:44479/acme/shop/pull/8#issuecomment-3000000094","cautions":[]}',1.79851664370017123219e+09);
CREATE TABLE reverts (
	repository_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	PRIMARY KEY (repository_id, number)
);
INSERT INTO "reverts" VALUES(900100200,7,'c84794b13324a093ccda7ee2d739c82066fb1cb3');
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
INSERT INTO "rounds" VALUES('738f0bf5f4d51c7003d451a631dbd914','subject-900100200-1','review','c2c97c42b17a11d3018a018ed43bae880441dc40','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851662602928614618e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"c2c97c42b17a11d3018a018ed43bae880441dc40"},"agents":true,"qa":false,"verdict":"PASS_WITH_MINOR_FINDINGS","findings":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4}}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3}},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"earlier":[],"issued":{"major":1,"minor":1},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"074bb1473391ebd75d47ccce8b938302bd960767","patch_id":"69d4d5452d57716ca4be23abf423e11a","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"c2c97c42b17a11d3018a018ed43bae880441dc40"},"status":"proposed","approved_by":null,"decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":null}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"c2c97c42b17a11d3018a018ed43bae880441dc40"},"status":"approved","approved_by":"admin","decisions":[{"finding_id":"MIN1","decision":"DEFER","rationale":"It is beside this change.","followup":{"title":"Sum prices as decimals (MIN1)","recommended_action":"Use `Decimal` in the cart.","acceptance_criteria":["Three items at 0.10 total 0.30"]},"decided_by":"agent","issue":2}],"models":{"triage":"triage"},"backends":{"triage":"openai-compatible"},"usage":{"triage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,NULL,'triage',1.79851662670410847666e+09);
INSERT INTO "rounds" VALUES('375e66c5f6f8d8d33a2caa46bc7087ec','subject-900100200-1','threads','c2c97c42b17a11d3018a018ed43bae880441dc40','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','comment:3000000022:000','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":1,"open":[{"severity":"minor","title":"Prices are summed as floats","evidence":"0.1 + 0.2 is not 0.3.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":4,"quote":"        amount += items[i].price"},"replacement":null,"id":"MIN1","fingerprint":"faa2e6fe4ffecb90ff443e3bd70c65c0","source":"judge","first_round":1,"citation":"head","setting":{"above":["a5b2829f","93d844a9","650946a4","1d8fc6ce"],"below":["f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":4,"last":4}}],"closed":[{"finding":{"severity":"major","title":"Loop reads one item past the end","evidence":"With one item, `i` reaches 1.","impact":"Every total raises IndexError.","recommendation":"Stop at the last item.","location":{"path":"shop/cart.py","line":3,"quote":"    for i in range(len(items) + 1):"},"replacement":null,"id":"M1","fingerprint":"a38c01394db34f86fa7f435aa197802c","source":"judge","first_round":1,"citation":"head","setting":{"above":["93d844a9","650946a4","1d8fc6ce"],"below":["e7000306","f59b8af7","1d8fc6ce"],"copies":1},"anchor":{"path":"shop/cart.py","side":"head","first":3,"last":3}},"ruling":"DISMISSED","reason":"The caller appends a sentinel: größer 100% 🙂","location":null,"replaced_by":null,"dismissed_by":"admin","present_in":null}],"issued":{"major":1,"minor":1},"change":"ad16a372aa012fc4449b646403968dfa","leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[{"id":"PRRT_MzAwMDAwMDAyMA","author":"rabbit[bot]","path":"shop/cart.py","line":2,"outdated":false,"body":"Start at zero?"}],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79851662774557423591e+09,NULL,NULL,NULL,NULL,NULL,'{"schema":"threads/v1","head":"c2c97c42b17a11d3018a018ed43bae880441dc40","threads":{"PRRT_MzAwMDAwMDAyMA":{"finding_id":"T1","classification":"VALID","reason":"I read it.","location":null}},"models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}',NULL,NULL,'classifier',1.79851662817306494714e+09);
INSERT INTO "rounds" VALUES('50e021a197291acd0a404dc5748a5f3a','subject-900100200-3','size','c458e34cb3041534c43cf9c4358efe40ecf6e19d','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','2503625aa954cf1a4302c880a17a85c2:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":3,"plan":null,"feedback":[],"branch":"jkz/issue-3","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851662851137781141e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"complexity":"standard","confidence":"high","reasoning":"The issue says what to change.","schema":"sizing/v1","recommended_pipeline":"standard","signals":{"files":[],"layers":[],"design_words":[],"compliance_words":[],"security_words":[],"trivial_words":[],"code_blocks":0,"acceptance_criteria":0,"words":7},"decided_by":"model","models":{"classifier":"classifier"},"backends":{"classifier":"openai-compatible"},"usage":{"classifier":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','classifier',1.79851662898028779027e+09);
INSERT INTO "rounds" VALUES('1a07e47e2d3f4a83a9fc71be837ab65a','subject-900100200-3','plan','c458e34cb3041534c43cf9c4358efe40ecf6e19d','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','2503625aa954cf1a4302c880a17a85c2:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":3,"plan":null,"feedback":[],"branch":"jkz/issue-3","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',1,1,1.79851662913492536541e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"schema":"plan/v1","round":1,"commit":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','curator',1.79851662997480702399e+09);
INSERT INTO "rounds" VALUES('c5b57036a42e8fa085f04a1e745fe849','subject-900100200-3','build','c458e34cb3041534c43cf9c4358efe40ecf6e19d','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','2503625aa954cf1a4302c880a17a85c2:1','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["bug","jkz:ready"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":3,"plan":{"schema":"plan/v1","round":1,"commit":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"jkz/issue-3","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',2,1,1.79851663029231762891e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','builder',1.7985166318968014717e+09);
INSERT INTO "rounds" VALUES('8d46808d71f9a008847bb3e0045dd1b5','subject-900100200-4','review','437c23e2ce41e3d0221fd38e0a21f857ac4c5e40','main','c458e34cb3041534c43cf9c4358efe40ecf6e19d','','{"title":"Total the cart","body":"<!-- jkz:run:2503625aa954cf1a4302c880a17a85c2 -->\nCloses #3. A model wrote this change, with approved plan 1. `writer` started the run.\n\nMade the change.\n\n**Verification:** none, since `pipeline.verify` is not set.\n\n<sub>Builder: `builder`. Cost: unknown, for 120 tokens.</sub>","issues":[{"number":3,"title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"]}],"labels":[],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":3,"plan":{"schema":"plan/v1","round":1,"commit":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851663223033475871e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"shop/cart.py","old_blob":null,"new_blob":"aa36a4ab314d79e092e510a252c12c8e581811b1","patch_id":"ec3d00920a4b25c71f361f8fb962a984","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851663317526340489e+09);
INSERT INTO "rounds" VALUES('3af97f835373714fae2b3b2dc0eca895','subject-900100200-5','build','6aed51852c657aefc16d425db05c4db62e23076a','main','6aed51852c657aefc16d425db05c4db62e23076a','aa29f175c76f97329a541cde1168faf3:0','{"title":"Total the cart","body":"Add up the prices.","issues":[],"labels":["jkz:ready","complexity:quick"],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"6aed51852c657aefc16d425db05c4db62e23076a","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":5,"plan":null,"feedback":[],"branch":"jkz/issue-5","branch_exists":false,"default_branch":"main","findings":[],"failures":[],"attempts":[],"may_replan":false}}','superseded',0,1,1.79851663465509986877e+09,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'builder',1.79851663568971109393e+09);
INSERT INTO "rounds" VALUES('a2ea9d03c0e9c4c92df61ecc325e885c','subject-900100200-6','review','8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b','main','6aed51852c657aefc16d425db05c4db62e23076a','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"6aed51852c657aefc16d425db05c4db62e23076a","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851663609278488156e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"6aed51852c657aefc16d425db05c4db62e23076a","head":"8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":null,"new_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","patch_id":"672c8cb6ee7cb788437d97b515aec58f","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"6aed51852c657aefc16d425db05c4db62e23076a","head":"8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"6aed51852c657aefc16d425db05c4db62e23076a","head":"8a10c8e4ebc69b83ac2c75cd9cef403496ecde5b"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851663685715484615e+09);
INSERT INTO "rounds" VALUES('e9790d7702a7016cefa379245ea7682b','subject-900100200-7','review','c84794b13324a093ccda7ee2d739c82066fb1cb3','main','91312ff5449fe70f03b9e994b531cf849efbeb7b','','{"title":"Revert #6, which bypassed the merge gate","body":"<!-- jkz:revert:6 -->\n`admin` merged #6 into `main` while `jkz/merge-gate` was not open.\n\nMerge this to undo the change, or close it to keep the change. jkz opens no second revert.","issues":[],"labels":[],"by_writer":false,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"91312ff5449fe70f03b9e994b531cf849efbeb7b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851663781970381736e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"c84794b13324a093ccda7ee2d739c82066fb1cb3"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"forced.txt","old_blob":"4d8aad6a484bc3f4c7814fa4334c659e190fab1d","new_blob":null,"patch_id":"234dfa888f31d8f823fe3b139c85bd50","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"c84794b13324a093ccda7ee2d739c82066fb1cb3"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"c84794b13324a093ccda7ee2d739c82066fb1cb3"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851663848002457611e+09);
INSERT INTO "rounds" VALUES('32e9c6a2d8e80de107555a96810c1706','subject-900100200-8','review','55e4ce35792b02e482134ffc5cb385b962b70db7','main','91312ff5449fe70f03b9e994b531cf849efbeb7b','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"91312ff5449fe70f03b9e994b531cf849efbeb7b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','finished',0,1,1.79851663975566887854e+09,NULL,NULL,'{"schema":"review/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"55e4ce35792b02e482134ffc5cb385b962b70db7"},"agents":true,"qa":false,"verdict":"PASS","findings":[],"closed":[],"earlier":[],"issued":{},"allowed":[],"leaked_in":[],"limitations":"","notes":[],"open_questions":[],"coverage":[{"path":"queued.txt","old_blob":null,"new_blob":"0a7c7555ef3aeb2960f09df09ff43dd6655195dd","patch_id":"e9eaf922a3c8f7c6054d1a606fece614","status":"read","reason":null}],"models":{"judge":"judge","inspector":"inspector"},"backends":{"judge":"openai-compatible","inspector":"openai-compatible"},"usage":{"judge":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"inspector":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}}','{"schema":"triage/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"55e4ce35792b02e482134ffc5cb385b962b70db7"},"status":"proposed","approved_by":null,"decisions":[],"models":{},"backends":{},"usage":{}}','{"schema":"triage/v1","round":1,"commits":{"base":"91312ff5449fe70f03b9e994b531cf849efbeb7b","head":"55e4ce35792b02e482134ffc5cb385b962b70db7"},"status":"approved","approved_by":"admin","decisions":[],"models":{},"backends":{},"usage":{}}',NULL,NULL,NULL,'inspector',1.79851664060085678097e+09);
INSERT INTO "rounds" VALUES('58ec7a42142340094a586e1f1f4eace8','subject-900100200-9','review','4919a7dfc376135838ff982a6648768c053a9f0f','main','91312ff5449fe70f03b9e994b531cf849efbeb7b','','{"title":"A change","body":"","issues":[],"labels":[],"by_writer":true,"config":{"review":{"auto":"writers","trusted_authors":["dependabot[bot]"],"agents":true,"ignore":[],"instructions":[{"text":"Prices are in euros.","path":[]}],"inline_comments":10},"gate":{"branches":[],"threads":false,"mode":"required","self_approval":true,"enforce":false,"on_bypass":"revert"},"pipeline":{"verify":null,"qa":"request","protected":[]},"budget":{"usd":null,"tokens":null,"day_usd":null,"day_tokens":null},"validators":{}},"default_sha":"91312ff5449fe70f03b9e994b531cf849efbeb7b","history":{"rounds":0,"open":[],"closed":[],"issued":{},"change":null,"leaked_in":[],"coverage":null,"limitations":"","decisions":[]},"threads":[],"qa":false,"quick":false,"order":{"issue":null,"plan":null,"feedback":[],"branch":"","branch_exists":false,"default_branch":"","findings":[],"failures":[],"attempts":[],"may_replan":false}}','failed',0,1,1.79851664561865639689e+09,NULL,'The judge step failed. The model is unavailable (HTTP 500). It said: "A scripted failure."',NULL,NULL,NULL,NULL,NULL,NULL,'judge',1.79851665907239532471e+09);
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
INSERT INTO "runs" VALUES('2503625aa954cf1a4302c880a17a85c2',900100200,'ended',1.79851663414361476892e+09,'{"id":"2503625aa954cf1a4302c880a17a85c2","issue":3,"position":0,"version":10,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["bug","jkz:ready"],"is_feature":false,"base_ref":"main","moves":[{"phase":"ready","at":1798516628.4362419,"reason":"Started.","by":"writer"},{"phase":"planning","at":1798516629.0377667,"reason":"The classifier says standard.","by":null},{"phase":"building","at":1798516630.2075107,"reason":"Plan 1 is approved.","by":"admin"},{"phase":"reviewing","at":1798516631.9273996,"reason":"The change is pushed.","by":null},{"phase":"approved","at":1798516633.3091288,"reason":"The review passed.","by":null},{"phase":"ended","at":1798516634.051963,"reason":"The pull request was merged.","by":null}],"quick":false,"halt":null,"ending":"merged","resume_to":"approved","feedback":[],"rejections":0,"kept_job":null,"plan":{"schema":"plan/v1","round":1,"commit":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","plan":{"scope":{"summary":"Add a cart that can total its items.","left_out":["Discounts."]},"steps":["Write `total(items)`, which adds up the prices."],"files":[{"path":"shop/cart.py","action":"create","purpose":"The cart and its total."}],"risks":[],"acceptance_criteria":["Two items at 3 and 4 total 7."],"tests":["A cart with two items."],"decisions":[],"questions":[]},"threat_model":null,"findings":[],"closed":[],"earlier":[],"issued":{},"limitations":"","models":{"architect":"architect","auditor":"auditor","curator":"curator"},"backends":{"architect":"openai-compatible","auditor":"openai-compatible","curator":"openai-compatible"},"usage":{"architect":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"auditor":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"curator":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"built":{"fate":"pushed","summary":"Made the change.","deviations":[],"root_cause":null,"start":"c458e34cb3041534c43cf9c4358efe40ecf6e19d","head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40","reason":null,"patch":"diff --git a/shop/cart.py b/shop/cart.py\nnew file mode 100644\n--- /dev/null\n+++ b/shop/cart.py\n@@ -0,0 +1,5 @@\n+def total(items):\n+    amount = 0\n+    for i in range(len(items)):\n+        amount += items[i].price\n+    return amount\n","patch_digest":"dec5dde59aff6634ecc31215c56149309f58c5037d5bd69a3eb98779bf82b252","repetition":null,"verification":null,"models":{"builder":"builder"},"backends":{"builder":"openai-compatible"},"usage":{"builder":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null}}},"replanned_for":null,"pull":4,"head":"437c23e2ce41e3d0221fd38e0a21f857ac4c5e40","round_id":"8d46808d71f9a008847bb3e0045dd1b5","stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',3,0,10,4);
INSERT INTO "runs" VALUES('aa29f175c76f97329a541cde1168faf3',900100200,'ended',1.79851663568718719487e+09,'{"id":"aa29f175c76f97329a541cde1168faf3","issue":5,"position":0,"version":3,"starter":"writer","title":"Total the cart","body":"Add up the prices.","labels":["jkz:ready","complexity:quick"],"is_feature":true,"base_ref":"main","moves":[{"phase":"ready","at":1798516634.5901315,"reason":"Started.","by":"writer"},{"phase":"building","at":1798516634.5901315,"reason":"Its label says quick.","by":null},{"phase":"ended","at":1798516635.6547213,"reason":"Stopped.","by":"writer"}],"quick":true,"halt":null,"ending":"stopped","resume_to":"building","feedback":[],"rejections":0,"kept_job":null,"plan":null,"built":null,"replanned_for":null,"pull":null,"head":null,"round_id":null,"stale_head":null,"failed_round":null,"qa_asked":false,"fixes":{},"faults":[],"trials":[],"pending_checks":[],"failed_checks":[],"unmet":[]}',5,0,3,NULL);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('passphrase','$argon2id$v=19$m=65536,t=3,p=4$pZZa49Bkbe295pGUE9nLOQ$pwVly8MTU//hQQwy4O2u2ovstwM5U4e3In0UdLO9PIM');
CREATE TABLE sends (
	installation_id BIGINT NOT NULL, 
	serial BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	PRIMARY KEY (installation_id, serial)
);
INSERT INTO "sends" VALUES(77001,1,1.79851662604726767543e+09);
INSERT INTO "sends" VALUES(77001,2,1.79851662679940795894e+09);
INSERT INTO "sends" VALUES(77001,3,1.79851662684745812418e+09);
INSERT INTO "sends" VALUES(77001,4,1.79851662688191652299e+09);
INSERT INTO "sends" VALUES(77001,5,1.79851662718582057951e+09);
INSERT INTO "sends" VALUES(77001,6,1.79851662724678230281e+09);
INSERT INTO "sends" VALUES(77001,7,1.79851662729419636724e+09);
INSERT INTO "sends" VALUES(77001,8,1.79851662732737565047e+09);
INSERT INTO "sends" VALUES(77001,9,1.79851662737333083154e+09);
INSERT INTO "sends" VALUES(77001,10,1.79851662776942968369e+09);
INSERT INTO "sends" VALUES(77001,11,1.79851662830203509334e+09);
INSERT INTO "sends" VALUES(77001,12,1.79851662833752584452e+09);
INSERT INTO "sends" VALUES(77001,13,1.79851662852202844617e+09);
INSERT INTO "sends" VALUES(77001,14,1.79851662854848551751e+09);
INSERT INTO "sends" VALUES(77001,15,1.79851662858339667321e+09);
INSERT INTO "sends" VALUES(77001,16,1.79851662909072375299e+09);
INSERT INTO "sends" VALUES(77001,17,1.7985166291474294662e+09);
INSERT INTO "sends" VALUES(77001,18,1.79851662916063618656e+09);
INSERT INTO "sends" VALUES(77001,19,1.7985166291846828461e+09);
INSERT INTO "sends" VALUES(77001,20,1.79851663007240223889e+09);
INSERT INTO "sends" VALUES(77001,21,1.79851663011263847346e+09);
INSERT INTO "sends" VALUES(77001,22,1.7985166301399390697e+09);
INSERT INTO "sends" VALUES(77001,23,1.79851663026853942871e+09);
INSERT INTO "sends" VALUES(77001,24,1.7985166303050749302e+09);
INSERT INTO "sends" VALUES(77001,25,1.79851663032647037508e+09);
INSERT INTO "sends" VALUES(77001,26,1.79851663034678220746e+09);
INSERT INTO "sends" VALUES(77001,27,1.79851663036589908602e+09);
INSERT INTO "sends" VALUES(77001,28,1.79851663038662958147e+09);
INSERT INTO "sends" VALUES(77001,29,1.79851663199039983748e+09);
INSERT INTO "sends" VALUES(77001,30,1.79851663208924150466e+09);
INSERT INTO "sends" VALUES(77001,31,1.7985166321057341099e+09);
INSERT INTO "sends" VALUES(77001,32,1.79851663212523698804e+09);
INSERT INTO "sends" VALUES(77001,33,1.79851663224340772634e+09);
INSERT INTO "sends" VALUES(77001,34,1.7985166324065229893e+09);
INSERT INTO "sends" VALUES(77001,35,1.79851663326343345645e+09);
INSERT INTO "sends" VALUES(77001,36,1.79851663337381958963e+09);
INSERT INTO "sends" VALUES(77001,37,1.79851663343932962422e+09);
INSERT INTO "sends" VALUES(77001,38,1.79851663354288864135e+09);
INSERT INTO "sends" VALUES(77001,39,1.79851663355261588098e+09);
INSERT INTO "sends" VALUES(77001,40,1.79851663358141469956e+09);
INSERT INTO "sends" VALUES(77001,41,1.79851663382355070113e+09);
INSERT INTO "sends" VALUES(77001,42,1.79851663384802460668e+09);
INSERT INTO "sends" VALUES(77001,43,1.79851663390640091892e+09);
INSERT INTO "sends" VALUES(77001,44,1.79851663423122835154e+09);
INSERT INTO "sends" VALUES(77001,45,1.79851663424663305284e+09);
INSERT INTO "sends" VALUES(77001,46,1.79851663427300453184e+09);
INSERT INTO "sends" VALUES(77001,47,1.7985166346698493958e+09);
INSERT INTO "sends" VALUES(77001,48,1.79851663468259477616e+09);
INSERT INTO "sends" VALUES(77001,49,1.798516634709928751e+09);
INSERT INTO "sends" VALUES(77001,50,1.79851663474295020103e+09);
INSERT INTO "sends" VALUES(77001,51,1.79851663569846487045e+09);
INSERT INTO "sends" VALUES(77001,52,1.79851663572579431528e+09);
INSERT INTO "sends" VALUES(77001,53,1.79851663573559117318e+09);
INSERT INTO "sends" VALUES(77001,54,1.79851663576039719587e+09);
INSERT INTO "sends" VALUES(77001,55,1.79851663610625576972e+09);
INSERT INTO "sends" VALUES(77001,56,1.79851663695003461838e+09);
INSERT INTO "sends" VALUES(77001,57,1798516636.97913);
INSERT INTO "sends" VALUES(77001,58,1.79851663751258110997e+09);
INSERT INTO "sends" VALUES(77001,59,1.79851663772649192807e+09);
INSERT INTO "sends" VALUES(77001,60,1.79851663784556078905e+09);
INSERT INTO "sends" VALUES(77001,61,1.79851663857990050308e+09);
INSERT INTO "sends" VALUES(77001,62,1.79851663862588667872e+09);
INSERT INTO "sends" VALUES(77001,63,1.79851663957328677173e+09);
INSERT INTO "sends" VALUES(77001,64,1.79851663978754758828e+09);
INSERT INTO "sends" VALUES(77001,65,1.79851664073957705496e+09);
INSERT INTO "sends" VALUES(77001,66,1.79851664082250404358e+09);
INSERT INTO "sends" VALUES(77001,67,1.79851664113860607151e+09);
INSERT INTO "sends" VALUES(77001,68,1.79851664118023490904e+09);
INSERT INTO "sends" VALUES(77001,69,1.79851664468276166916e+09);
INSERT INTO "sends" VALUES(77001,70,1.79851664506734967236e+09);
INSERT INTO "sends" VALUES(77001,71,1.79851664509945917132e+09);
INSERT INTO "sends" VALUES(77001,72,1.79851664565167379374e+09);
INSERT INTO "sends" VALUES(77001,73,1.79851664660076141356e+09);
INSERT INTO "sends" VALUES(77001,74,1.79851665915862226488e+09);
INSERT INTO "sends" VALUES(77001,75,1.7985166662790138722e+09);
CREATE TABLE steps (
	"key" TEXT NOT NULL, 
	round_id TEXT NOT NULL, 
	role TEXT NOT NULL, 
	result TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "steps" VALUES('dfcf26ec03fcd517d62481f85ac295f2741f1855b04974144d1493ab7cbeb6cc','738f0bf5f4d51c7003d451a631dbd914','judge','{"answer":"{\"verdict\":\"CHANGES_REQUIRED\",\"findings\":[{\"severity\":\"major\",\"title\":\"Loop reads one item past the end\",\"evidence\":\"With one item, `i` reaches 1.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":3,\"quote\":\"    for i in range(len(items) + 1):\"},\"replacement\":null},{\"severity\":\"minor\",\"title\":\"Prices are summed as floats\",\"evidence\":\"0.1 + 0.2 is not 0.3.\",\"impact\":\"Every total raises IndexError.\",\"recommendation\":\"Stop at the last item.\",\"location\":{\"path\":\"shop/cart.py\",\"line\":4,\"quote\":\"        amount += items[i].price\"},\"replacement\":null}],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662653739428517e+09);
INSERT INTO "steps" VALUES('b4b480cfc90892a59b777b6e182943980186812372c7945e78945cb91834704d','738f0bf5f4d51c7003d451a631dbd914','inspector','{"answer":"{\"rulings\":[{\"finding_id\":\"M1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null},{\"finding_id\":\"MIN1\",\"ruling\":\"CONFIRMED\",\"severity\":null,\"reason\":\"I read it.\",\"location\":null}],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662661984944345e+09);
INSERT INTO "steps" VALUES('3a44f433430170f482dc7a6e9057263dc1d943337be331716386e09b120be4ed','738f0bf5f4d51c7003d451a631dbd914','triage','{"answer":"{\"decisions\":[{\"finding_id\":\"M1\",\"decision\":\"FIX_NOW\",\"rationale\":\"It is beside this change.\",\"followup\":null},{\"finding_id\":\"MIN1\",\"decision\":\"DEFER\",\"rationale\":\"It is beside this change.\",\"followup\":{\"title\":\"Sum prices as decimals (MIN1)\",\"recommended_action\":\"Use `Decimal` in the cart.\",\"acceptance_criteria\":[\"Three items at 0.10 total 0.30\"]}}]}","model":"triage","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662670135307312e+09);
INSERT INTO "steps" VALUES('ea7501b830085d85636bad55bdea9b5c7e99eaf4143e371360f0d921b8298386','375e66c5f6f8d8d33a2caa46bc7087ec','classifier','{"answer":"{\"threads\":[{\"finding_id\":\"T1\",\"classification\":\"VALID\",\"reason\":\"I read it.\",\"location\":null}]}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662816842198374e+09);
INSERT INTO "steps" VALUES('f2abcca6a83aab8b6893393c0179828cb07216d07ce09e3395c4076cc1f0f84b','50e021a197291acd0a404dc5748a5f3a','classifier','{"answer":"{\"complexity\":\"standard\",\"confidence\":\"high\",\"reasoning\":\"The issue says what to change.\"}","model":"classifier","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662897525382042e+09);
INSERT INTO "steps" VALUES('4427794ef5cb9e931d1d4079e7348de75e5adf28e0fc13e8b1f4ca4b9a44cb7b','1a07e47e2d3f4a83a9fc71be837ab65a','architect','{"answer":"{\"scope\":{\"summary\":\"Add a cart that can total its items.\",\"left_out\":[\"Discounts.\"]},\"steps\":[\"Write `total(items)`, which adds up the prices.\"],\"files\":[{\"path\":\"shop/cart.py\",\"action\":\"create\",\"purpose\":\"The cart and its total.\"}],\"risks\":[],\"acceptance_criteria\":[\"Two items at 3 and 4 total 7.\"],\"tests\":[\"A cart with two items.\"],\"decisions\":[],\"questions\":[]}","model":"architect","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662973450922961e+09);
INSERT INTO "steps" VALUES('22d8197e3a486ee5374e230576146441e0ddc9858ae5c2f86044733e1280600b','1a07e47e2d3f4a83a9fc71be837ab65a','auditor','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"auditor","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662985472750665e+09);
INSERT INTO "steps" VALUES('fc2081afe9524d075a2fb7492f3968b0684d05862853a40422d11bc2821167c7','1a07e47e2d3f4a83a9fc71be837ab65a','curator','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"curator","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851662996710872644e+09);
INSERT INTO "steps" VALUES('822feab7ef9df271d39a66f3c956848f9dc1228fc29a0efb7e10c2e7302b3f48','8d46808d71f9a008847bb3e0045dd1b5','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851663303538441664e+09);
INSERT INTO "steps" VALUES('22b4a1b4a360aae00655a5795a23d08cd154ba418642722c0d3b7a66823c4e30','8d46808d71f9a008847bb3e0045dd1b5','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851663316644430155e+09);
INSERT INTO "steps" VALUES('50d33c673dc59c6856a9fe3c00ad42235c358a2929b70f3ac68e9bad9137fc0f','a2ea9d03c0e9c4c92df61ecc325e885c','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851663673067283626e+09);
INSERT INTO "steps" VALUES('be23b78e37470a5bc927c4402aa98a922550f8893a76abde9eb5c5e767767ca3','a2ea9d03c0e9c4c92df61ecc325e885c','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851663684586954121e+09);
INSERT INTO "steps" VALUES('416c00ebfcc64c1cee307f4c60e53ca3665d94830a3738f5ead966f07ae8306d','e9790d7702a7016cefa379245ea7682b','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851663836318874357e+09);
INSERT INTO "steps" VALUES('7c879b7d2591f5ccb080f0522e4a0b7458c0af8ac57adddf90ca9219fbff2cba','e9790d7702a7016cefa379245ea7682b','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.7985166384724960327e+09);
INSERT INTO "steps" VALUES('036ba1b170a7a0f9487adb2e231db246b3a91c252b81299bf6f07238626d51b3','32e9c6a2d8e80de107555a96810c1706','judge','{"answer":"{\"verdict\":\"PASS\",\"findings\":[],\"limitations\":\"\"}","model":"judge","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.79851664039443254463e+09);
INSERT INTO "steps" VALUES('0fada26cfd238bc35059d98722d60adbc8c6c89cf149ddf823c8887030cb7c8c','32e9c6a2d8e80de107555a96810c1706','inspector','{"answer":"{\"rulings\":[],\"missed\":[]}","model":"inspector","usage":{"requests":1,"input_tokens":100,"output_tokens":20,"cache_read_tokens":0,"cache_write_tokens":0,"usd":null},"backend":"openai-compatible"}',1.798516640580918312e+09);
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
INSERT INTO "subjects" VALUES('subject',2,0,NULL,NULL,NULL,NULL,1.79851666458150768277e+09,NULL);
INSERT INTO "subjects" VALUES('subject-deliveries',2,0,NULL,NULL,NULL,NULL,1.79851666506728482251e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200',3,0,900100200,NULL,NULL,NULL,1.79851666523223757739e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-branches',5,0,900100200,NULL,NULL,NULL,1.79851666542469620707e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-1',9,0,900100200,1,NULL,NULL,1.79851666584044313432e+09,'2026-12-29T03:57:08Z c2c97c42b17a11d3018a018ed43bae880441dc40 main');
INSERT INTO "subjects" VALUES('subject-900100200-3',24,0,900100200,3,NULL,NULL,1.79851663429233646395e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-4',7,0,900100200,4,NULL,NULL,1.79851663448544216153e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-5',5,0,900100200,5,NULL,NULL,1.79851663580152678484e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-6',4,0,900100200,6,NULL,NULL,1.7985166377555539608e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-7',4,0,900100200,7,NULL,NULL,1.79851666598966908458e+09,'2026-12-29T03:57:18Z c84794b13324a093ccda7ee2d739c82066fb1cb3 main');
INSERT INTO "subjects" VALUES('subject-900100200-8',5,0,900100200,8,NULL,NULL,1.79851666612018561359e+09,'2026-12-29T03:57:21Z 55e4ce35792b02e482134ffc5cb385b962b70db7 main');
INSERT INTO "subjects" VALUES('subject-900100200-queue',3,0,900100200,NULL,NULL,NULL,1.79851666642253947255e+09,NULL);
INSERT INTO "subjects" VALUES('subject-900100200-9',5,0,900100200,9,NULL,NULL,1.79851666631939601905e+09,'2026-12-29T03:57:39Z 4919a7dfc376135838ff982a6648768c053a9f0f main');
CREATE TABLE sums (
	repository_id BIGINT NOT NULL, 
	topic TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	owner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	value DOUBLE NOT NULL, 
	PRIMARY KEY (repository_id, topic, day, owner, name)
);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','calls',8.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','seconds',4.21249808999618835514e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','calls',8.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','seconds',4.21249808999618835514e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','seconds',3.16269780999846261693e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'judge answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','seconds',9.84708929995576909277e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','calls',5.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','input_tokens',500.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','output_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','seconds',9.84708929995576909277e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'inspector','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','calls',5.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','input_tokens',500.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','output_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','seconds',9.84708929995576909277e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'inspector answered','unpriced_tokens',600.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','seconds',6.41183500010811258107e-03);
INSERT INTO "sums" VALUES(0,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','seconds',6.41183500010811258107e-03);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'triage','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'triage answered','seconds',6.41183500010811258107e-03);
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
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','calls',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','seconds',1.30034983000314241508e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'classifier','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','calls',2.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','input_tokens',200.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','output_tokens',40.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','seconds',1.30034983000314241508e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'classifier','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','calls',2.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','input_tokens',200.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','output_tokens',40.0);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','seconds',1.30034983000314241508e-01);
INSERT INTO "sums" VALUES(0,'totals',0,'classifier answered','unpriced_tokens',240.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','seconds',6.81796970002324087545e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'architect','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','seconds',6.81796970002324087545e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'architect','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','seconds',6.81796970002324087545e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'architect answered','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','seconds',1.55107630002930818591e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'auditor','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','seconds',1.55107630002930818591e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'auditor','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','seconds',1.55107630002930818591e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'auditor answered','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','calls',1.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','seconds',1.08733349998146877624e-02);
INSERT INTO "sums" VALUES(0,'calls',20816,'curator','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','calls',1.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','input_tokens',100.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','output_tokens',20.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','seconds',1.08733349998146877624e-02);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'curator','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','calls',1.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','input_tokens',100.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','output_tokens',20.0);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','seconds',1.08733349998146877624e-02);
INSERT INTO "sums" VALUES(0,'totals',0,'curator answered','unpriced_tokens',120.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'architect','passed',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'architect','rounds',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'auditor','passed',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'auditor','rounds',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'curator','passed',1.0);
INSERT INTO "sums" VALUES(0,'rounds',20816,'curator','rounds',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'architect','passed',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'architect','rounds',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'auditor','passed',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'auditor','rounds',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'curator','passed',1.0);
INSERT INTO "sums" VALUES(900100200,'rounds',20816,'curator','rounds',1.0);
INSERT INTO "sums" VALUES(0,'runs',20816,'','timed',2.0);
INSERT INTO "sums" VALUES(900100200,'runs',20816,'','timed',2.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','calls',3.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','seconds',2.66217776000303274486e-01);
INSERT INTO "sums" VALUES(0,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','calls',3.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','input_tokens',300.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','output_tokens',60.0);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','seconds',2.66217776000303274486e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'builder','unpriced_tokens',360.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','calls',3.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','input_tokens',300.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','output_tokens',60.0);
INSERT INTO "sums" VALUES(0,'totals',0,'builder answered','seconds',2.66217776000303274486e-01);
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
INSERT INTO "sums" VALUES(0,'totals',0,'judge unavailable','seconds',1.04980027999772573821e-01);
INSERT INTO "sums" VALUES(900100200,'calls',20816,'judge','failed',3.0);
CREATE TABLE throttles (
	name TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	tries INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "throttles" VALUES('passphrase-shell',1.79851664325846219059e+09,0);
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
INSERT INTO "transcripts" VALUES('f2d3eb6dbd31b08dc755d875aef6b571',1.79851662652529239658e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-aac74c5919bcc312>','{"verdict": "CHANGES_REQUIRED", "findings": [{"severity": "major", "title": "Loop reads one item past the end", "evidence": "With one item, `i` reaches 1.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 3, "quote": "    for i in range(len(items) + 1):"}, "replacement": null}, {"severity": "minor", "title": "Prices are summed as floats", "evidence": "0.1 + 0.2 is not 0.3.", "impact": "Every total raises IndexError.", "recommendation": "Stop at the last item.", "location": {"path": "shop/cart.py", "line": 4, "quote": "        amount += items[i].price"}, "replacement": null}], "limitations": ""}','738f0bf5f4d51c7003d451a631dbd914','cb03bea5f3206f058c4f87627027fd90');
INSERT INTO "transcripts" VALUES('84f8d5c5ce2c12e992eb2db1d2b8c337',1798516626.61135,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-76c9144a07d8cb55>','{"rulings": [{"finding_id": "M1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}, {"finding_id": "MIN1", "ruling": "CONFIRMED", "severity": null, "reason": "I read it.", "location": null}], "missed": []}','738f0bf5f4d51c7003d451a631dbd914','cb575feca822a2855d0b699b462b28a8');
INSERT INTO "transcripts" VALUES('82fd40781e33e8fff5b79831372aafe9',1.7985166266943104267e+09,NULL,'triage','=== PULL REQUEST ===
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
</untrusted-1b50e2459974fd5e>','{"decisions": [{"finding_id": "M1", "decision": "FIX_NOW", "rationale": "It is beside this change.", "followup": null}, {"finding_id": "MIN1", "decision": "DEFER", "rationale": "It is beside this change.", "followup": {"title": "Sum prices as decimals (MIN1)", "recommended_action": "Use `Decimal` in the cart.", "acceptance_criteria": ["Three items at 0.10 total 0.30"]}}]}','738f0bf5f4d51c7003d451a631dbd914','c407502700381557aa2a47a7ab8fa1a1');
INSERT INTO "transcripts" VALUES('be5626ae929a83e65559310cb89388e1',1.79851662815576171872e+09,NULL,'classifier','=== PULL REQUEST ===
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
</untrusted-b3148a5bd4e75ddc>','{"threads": [{"finding_id": "T1", "classification": "VALID", "reason": "I read it.", "location": null}]}','375e66c5f6f8d8d33a2caa46bc7087ec','c1935be2112526d10aef37d3c5df4a58');
INSERT INTO "transcripts" VALUES('c0ef65970a571f8a0ac190d3177b6665',1.79851663581590819358e+09,'aa29f175c76f97329a541cde1168faf3','builder','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== ISSUE ===
<untrusted-52a3b9a6bccdb05d>
Total the cart

Add up the prices.
</untrusted-52a3b9a6bccdb05d>','{"status": "COMPLETE", "summary": "Made the change.", "deviations": [], "root_cause": null}','3af97f835373714fae2b3b2dc0eca895','3d62cc78d4021b928482add780b4f627');
INSERT INTO "transcripts" VALUES('3b2dc7e0ce67b702473be17ddb055876',1.79851663671949577334e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-ed48367161315a2c>','{"verdict": "PASS", "findings": [], "limitations": ""}','a2ea9d03c0e9c4c92df61ecc325e885c','7b4da379c79c86fd9d6abdf2afda56dd');
INSERT INTO "transcripts" VALUES('7aa7ff20e21f3b880c5c29dd85bb1b58',1.79851663683898758882e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','a2ea9d03c0e9c4c92df61ecc325e885c','1a7f98e734323507b1cf9e2361351dcf');
INSERT INTO "transcripts" VALUES('df87f5f9813044a1487b29920d867022',1.79851663833064150813e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-34542c85a1efec04>
Revert #6, which bypassed the merge gate

<!-- jkz:revert:6 -->
`admin` merged #6 into `main` while `jkz/merge-gate` was not open.

Merge this to undo the change, or close it to keep the change. jkz opens no second revert.
</untrusted-34542c85a1efec04>

=== PRE-VALIDATED CHECKS ===
<untrusted-eb1fa11281bc28f6>
Nothing found.
</untrusted-eb1fa11281bc28f6>

=== DIFF ===
<untrusted-03330277a2cce7fe>
--- forced.txt (deleted)
@@ -1 +0,0 @@
-forced
</untrusted-03330277a2cce7fe>','{"verdict": "PASS", "findings": [], "limitations": ""}','e9790d7702a7016cefa379245ea7682b','b8c41d53adb19a171a9d786ab68b0c9f');
INSERT INTO "transcripts" VALUES('ff7264fbca1a3b78fed01cf60dc80dbe',1.79851663846613621716e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
Prices are in euros.

=== PULL REQUEST ===
<untrusted-34542c85a1efec04>
Revert #6, which bypassed the merge gate

<!-- jkz:revert:6 -->
`admin` merged #6 into `main` while `jkz/merge-gate` was not open.

Merge this to undo the change, or close it to keep the change. jkz opens no second revert.
</untrusted-34542c85a1efec04>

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
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','e9790d7702a7016cefa379245ea7682b','cddea6da0133a258ab0e40aa4e6b1379');
INSERT INTO "transcripts" VALUES('d5baa730319f17f04739aa54c293736c',1.79851664037146830553e+09,NULL,'judge','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-e23bcaf067a2cb00>','{"verdict": "PASS", "findings": [], "limitations": ""}','32e9c6a2d8e80de107555a96810c1706','f14b934c6104867b345193a803b559be');
INSERT INTO "transcripts" VALUES('78b6a955737dab6c209efd019d0f83a5',1.79851664056268835062e+09,NULL,'inspector','=== REPOSITORY INSTRUCTIONS ===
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
</untrusted-4f53cda18c2baa0c>','{"rulings": [], "missed": []}','32e9c6a2d8e80de107555a96810c1706','cea9b03cb8017655b9ad7cc88a389f25');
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
INSERT INTO "writes" VALUES('subject-900100200-1','report:738f0bf5f4d51c7003d451a631dbd914',1798516626.79291,0,3000000008,1798516626.0,'IC_MzAwMDAwMDAwOA','http://127.0.0.1:44479/acme/shop/pull/1#issuecomment-3000000008','fb0f40c9779906d0267435742aa53a641bf22879613daa8413918736085e9040',NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','inline:738f0bf5f4d51c7003d451a631dbd914',1.79851662687799501421e+09,1,3000000009,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','follow-up:1:MIN1',1.79851662717500042918e+09,1,2,NULL,NULL,'http://127.0.0.1:44479/acme/shop/issues/2',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','resolved:PRRT_MzAwMDAwMDAxMA',1.79851662735278034215e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','reply:3000000014',1.79851662736427688601e+09,0,3000000018,1798516627.0,'IC_MzAwMDAwMDAxOA','http://127.0.0.1:44479/acme/shop/pull/1#issuecomment-3000000018','6a1fa325f069804f1dc0396508beaea0ac707460fbeecddea0c5257706c45b53',NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','reply:3000000022',1.79851662776479983328e+09,0,3000000023,1798516627.0,'IC_MzAwMDAwMDAyMw','http://127.0.0.1:44479/acme/shop/pull/1#issuecomment-3000000023','321661d51bd7ae13c01c2abb860613bc4924e4e8b95cd7fd71f70d9da9395aca',NULL);
INSERT INTO "writes" VALUES('subject-900100200-1','classified:375e66c5f6f8d8d33a2caa46bc7087ec:3000000021',1798516628.29823,0,3000000025,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-3','status',1.79851662854135966305e+09,1,3000000033,1798516628.0,'IC_MzAwMDAwMDAzMw','http://127.0.0.1:44479/acme/shop/issues/3#issuecomment-3000000033','9bf8fc35f5a1447c9439dff5301ecaf10d734c8a3481fe568dc598a9c73dabe7',NULL);
INSERT INTO "writes" VALUES('subject-900100200-3','sized:50e021a197291acd0a404dc5748a5f3a',1.79851662903776669507e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-3','plan:1a07e47e2d3f4a83a9fc71be837ab65a',1.79851663006740188598e+09,0,3000000039,1798516630.0,'IC_MzAwMDAwMDAzOQ','http://127.0.0.1:44479/acme/shop/issues/3#issuecomment-3000000039','3f6f16bdad31f3e1803af5854b2b6bdd6c8261a203ba4735ecced61e89a1426f',NULL);
INSERT INTO "writes" VALUES('subject-900100200-3','reply:3000000040',1.79851663032285451889e+09,0,3000000041,1798516630.0,'IC_MzAwMDAwMDA0MQ','http://127.0.0.1:44479/acme/shop/issues/3#issuecomment-3000000041','879b04e0ee249803791a21ba56e49d26e3bc01ece56d8672dab67cfef33a3265',NULL);
INSERT INTO "writes" VALUES('subject-900100200-3','run:2503625aa954cf1a4302c880a17a85c2',1.79851663198320484158e+09,1,4,NULL,NULL,'http://127.0.0.1:44479/acme/shop/pull/4',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','report:8d46808d71f9a008847bb3e0045dd1b5',1.79851663336880326273e+09,0,3000000052,1798516633.0,'IC_MzAwMDAwMDA1Mg','http://127.0.0.1:44479/acme/shop/pull/4#issuecomment-3000000052','b7d4163c8ee26aebc949c594f4b273e86b234132179bc72d0e55f0d94a34bc73',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','reply:3000000056',1.79851663384527158742e+09,0,3000000057,1798516633.0,'IC_MzAwMDAwMDA1Nw','http://127.0.0.1:44479/acme/shop/pull/4#issuecomment-3000000057','dfa3a24d93d70f08306de424209dd8480ad5940de0262def8d55b81c918373aa',NULL);
INSERT INTO "writes" VALUES('subject-900100200-4','passed',1.79851663405196309092e+09,1,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','status',1.79851663470424246783e+09,1,3000000071,1798516634.0,'IC_MzAwMDAwMDA3MQ','http://127.0.0.1:44479/acme/shop/issues/5#issuecomment-3000000071','2349866e0522ad6d8a899197d6d860d67a50a87fd7c257863750ded29c3cbd8d',NULL);
INSERT INTO "writes" VALUES('subject-900100200-5','reply:3000000072',1.79851663569579029084e+09,0,3000000073,1798516635.0,'IC_MzAwMDAwMDA3Mw','http://127.0.0.1:44479/acme/shop/issues/5#issuecomment-3000000073','56b350cd8cd0bf9ef5bc35977e3ad2c102f5c32ff275bba584098f3c657a9e73',NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','report:a2ea9d03c0e9c4c92df61ecc325e885c',1.79851663694575619701e+09,0,3000000080,1798516636.0,'IC_MzAwMDAwMDA4MA','http://127.0.0.1:44479/acme/shop/pull/6#issuecomment-3000000080','bfad2df835e3aab3c2ea03c0fd40278a8d83c716f05611c3ccab6be808e42797',NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','revert:6',1.79851663750792980199e+09,1,7,NULL,NULL,'http://127.0.0.1:44479/acme/shop/pull/7',NULL,NULL);
INSERT INTO "writes" VALUES('subject-900100200-6','bypass:3000000081',1.7985166377212526798e+09,0,3000000084,1798516637.0,'IC_MzAwMDAwMDA4NA','http://127.0.0.1:44479/acme/shop/pull/6#issuecomment-3000000084','3ef58bb4a1a81ce91875499cdeda2f903fc62fe3788008cee7e36284fc8419ee',NULL);
INSERT INTO "writes" VALUES('subject-900100200-7','report:e9790d7702a7016cefa379245ea7682b',1.79851663857052350044e+09,0,3000000087,1798516638.0,'IC_MzAwMDAwMDA4Nw','http://127.0.0.1:44479/acme/shop/pull/7#issuecomment-3000000087','c53db880f6cc9fbdd78b14d3fe562c7676d55f25b88b7a86fd108e47db377fff',NULL);
INSERT INTO "writes" VALUES('subject-900100200-8','report:32e9c6a2d8e80de107555a96810c1706',1.79851664073190927505e+09,0,3000000094,1798516640.0,'IC_MzAwMDAwMDA5NA','http://127.0.0.1:44479/acme/shop/pull/8#issuecomment-3000000094','b9d5fd3162074a4816802d0bc2ffd7aa526876f5f8f466e0045703f64e4f3a0b',NULL);
INSERT INTO "writes" VALUES('subject-900100200-8','reply:3000000095',1.79851664117460107806e+09,0,3000000096,1798516641.0,'IC_MzAwMDAwMDA5Ng','http://127.0.0.1:44479/acme/shop/pull/8#issuecomment-3000000096','bf369b20c52920310acbc1d0039c599f3dbf166385638419f03a0f2ef3ad24ff',NULL);
INSERT INTO "writes" VALUES('subject-900100200-9','reply:3000000105',1.79851666626760625837e+09,0,3000000106,1798516666.0,'IC_MzAwMDAwMDEwNg','http://127.0.0.1:44479/acme/shop/pull/9#issuecomment-3000000106','f33b0f63cbb07485e5c551c7a94f36add19fa66669e620d82445ade9b49737fe',NULL);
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
