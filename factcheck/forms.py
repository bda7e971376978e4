from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Draws every form with the desk's own components."""

    form_template_name = "components/form.html"
    field_template_name = "components/field.html"
