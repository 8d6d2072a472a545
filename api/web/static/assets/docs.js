/*! Generated from frontend/ by `npm run build`. MIT. Licences of bundled packages: /assets/licences.txt */
(()=>{var t=()=>({statePlugins:{spec:{wrapSelectors:{allowTryItOutFor:()=>(r,e)=>!e.endsWith("/stream")}}}});SwaggerUIBundle({url:new URL("../openapi.json",document.currentScript.src).pathname,dom_id:"#docs",deepLinking:!0,displayOperationId:!0,plugins:[t],validatorUrl:null});})();
