// A web host shows 404.html at any address that it does not have, so the page's
// relative links would start from the wrong folder. Every other page is under
// en, zh or both, so the site's root is whatever comes before that folder.
{
  const viewFolder = location.pathname.search(/\/(en|zh|both)\//);
  if (viewFolder >= 0) {
    const base = document.createElement("base");
    base.href = `${location.origin}${location.pathname.slice(0, viewFolder)}/`;
    document.head.append(base);
  }
}
